// Relationships find their staged ends by the keys that the backup gave them.
CREATE INDEX staged_key IF NOT EXISTS FOR (node:_Staged) ON node._staged_key
