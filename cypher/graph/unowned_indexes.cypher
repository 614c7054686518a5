// The indexes that belong to no constraint. Neo4j leaves one behind if it is killed while it makes a constraint.
SHOW INDEXES YIELD name, owningConstraint
WHERE owningConstraint IS NULL
RETURN name
