// Delete up to $limit annotations with the concepts of these $uris, and have their items annotated again.
MATCH (graph:Graphrec {id: 1})
// Writing takes the node's lock, which every writer of items takes first.
SET graph._lock = true
REMOVE graph._lock
WITH graph
UNWIND $uris AS uri
MATCH (:Concept {uri: uri})<-[about:ABOUT]-(item)
WITH about, item LIMIT $limit
SET item:Changed
DELETE about
RETURN count(*) AS detached
