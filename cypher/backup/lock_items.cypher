// Take the lock that every change of items, annotations, stories and accounts waits for, until the transaction ends.
MATCH (graph:Graphrec {id: 1})
SET graph.items = randomUUID()
