// Delete up to $limit annotations with the concepts of these $uris, and have their items annotated again.
// include graph_lock
WITH graph
UNWIND $uris AS uri
MATCH (:Concept {uri: uri})<-[about:ABOUT]-(item)
WITH about, item LIMIT $limit
SET item:Changed
DELETE about
RETURN count(*) AS found
