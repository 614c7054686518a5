// Of the items with these $ids, those whose text is new, which have no embedding yet. Each leaves any story that it had,
// and a story that is left with one report ends.
MATCH (graph:Graphrec {id: 1})
SET graph.items = randomUUID()
WITH graph
UNWIND $ids AS id
MATCH (item:Item {id: id})
WHERE item._embedding IS NULL
CALL (graph, item) {
  MATCH (item)-[report:REPORTS]->(story)
  DELETE report
  WITH story
  WHERE COUNT { (story)<-[:REPORTS]-() } < 2
  // A Changed item gets its new revision when it is annotated, which needs the old one intact.
  FOREACH (last IN [(story)<-[:REPORTS]-(last) WHERE NOT last:Changed | last] | SET last._revision = graph.items)
  DETACH DELETE story
}
RETURN collect([id, coalesce(item._time, item.published, datetime()).epochSeconds]) AS items
