// Have the items with these $ids annotated again.
MATCH (graph:Graphrec {id: 1})
// Writing takes the node's lock, which every writer of items takes first.
SET graph._lock = true
REMOVE graph._lock
WITH graph
UNWIND $ids AS id
MATCH (item:Item {id: id})
SET item:Changed
