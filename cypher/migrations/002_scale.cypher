// What large graphs and several workers need.

// What workers keep for each other for a while.
CREATE INDEX transient_expires IF NOT EXISTS FOR (node:_Transient) ON node.expires;
CREATE CONSTRAINT keepsake_key IF NOT EXISTS FOR (keepsake:_Keepsake) REQUIRE keepsake.key IS UNIQUE;
CREATE CONSTRAINT addition_id IF NOT EXISTS FOR (addition:_Addition) REQUIRE addition.id IS UNIQUE;
CREATE INDEX addition_user IF NOT EXISTS FOR (addition:_Addition) ON addition.user;

CALL db.awaitIndexes(600);
