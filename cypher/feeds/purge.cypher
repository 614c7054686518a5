// Delete up to $limit items of polled feeds from before $before, unless a user did more with one than mark it as read.
// Each feed keeps their fingerprints, so that they are not taken for new.
MATCH (graph:Graphrec {id: 1})
// Writing takes the node's lock, so purges are made one after another.
SET graph._lock = true
REMOVE graph._lock
WITH graph
MATCH (item:Item)
USING INDEX item:Item(_time, _fingerprint)
WHERE item._time < $before AND item._fingerprint IS NOT NULL
  AND EXISTS { (item)-[:FROM]->(feed) WHERE feed.url STARTS WITH 'http' }
  AND NOT EXISTS { (item)<-[:!READ]-(:User) } AND NOT EXISTS { (item)-[{corrected: true}]->() }
WITH graph, item LIMIT $limit
WITH graph, collect(item) AS items
WHERE items <> []
SET graph.items = randomUUID()
WITH graph, items
CALL (items) {
  UNWIND items AS item
  MATCH (item)-[:FROM]->(feed)
  WITH feed, collect(reduce(text = '', part IN item._fingerprint[..3] | text + part + ' ') + item.id) AS purged
  SET feed._purged = coalesce(feed._purged, []) + purged
}
CALL (graph, items) {
  UNWIND items AS item
  OPTIONAL MATCH (item)-[:REPORTS]->(story)
  DETACH DELETE item
  // include lone_report
}
RETURN size(items) AS purged
