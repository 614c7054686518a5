// Wait until staged nodes can be found by their keys.
CALL db.awaitIndex('staged_key', 600)
