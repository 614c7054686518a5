// The backup is in place. It keeps its revision of the ontologies, which its learned rules name; other caches are stale.
MATCH (graph:Graphrec {id: 1, _step: 'unveiling'})
SET graph.version = graph._version, graph.ontology = graph._ontology, graph._unreported = graph.restoring,
    graph.names = randomUUID(), graph.items = randomUUID(), graph.lineage = randomUUID(),
    graph.serial = coalesce(head(COLLECT {
      MATCH (item:Item) WHERE item._serial IS NOT NULL RETURN item._serial ORDER BY item._serial DESC LIMIT 1
    }), 0)
REMOVE graph.restoring, graph._step, graph._version, graph._ontology, graph._batch, graph.saved
WITH graph
CALL () {
  MATCH (user:User)
  SET user._revision = randomUUID()
}
CALL (graph) {
  // What came after the backup may have been sent already, so alerts start afresh.
  MATCH (:User)-[alert:ALERTS]->(:Target)
  SET alert._serial = graph.serial, alert._restored = datetime(), alert.checked = datetime()
}
CALL () {
  // Entries that arrived while the backup was written may be missing from it, so each feed is read whole once.
  MATCH (feed:Feed)
  REMOVE feed._digest, feed.etag, feed.last_modified
}
