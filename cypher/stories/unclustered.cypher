// The earliest $limit items that wait for a story. Each leaves any story and affair that it had before its text changed.
MATCH (item:_Unclustered)
WHERE item._time IS NOT NULL
WITH item ORDER BY item._time
WHERE item._embedding IS NOT NULL
WITH item LIMIT $limit
CALL (item) {
  MATCH (graph:Graphrec {id: 1})
  WHERE item._affair IS NOT NULL OR EXISTS { (item)-[:REPORTS]->() }
  SET graph.items = randomUUID()
  SET item._revision = CASE WHEN item:Changed THEN item._revision ELSE graph.items END
  REMOVE item._affair, item._development
  WITH graph, item
  MATCH (item)-[report:REPORTS]->(story)
  DELETE report
  // include lone_report
}
// include embedded
