// Have the items with these $ids annotated again.
// include graph_lock
WITH graph
UNWIND $ids AS id
MATCH (item:Item {id: id})
SET item:Changed
