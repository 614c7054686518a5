// Take the lock that every change of items and concepts waits for, until the transaction ends. Writing to a node takes it.
// begin graph_lock
MATCH (graph:Graphrec {id: 1})
SET graph._lock = true
REMOVE graph._lock
// end graph_lock
RETURN graph
