// What large graphs and several workers need.

CALL db.awaitIndexes(600);
