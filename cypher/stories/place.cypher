// Store $placements, each {id, story, affair, development}. The items that are $done, each [id, embedding], no longer
// wait for a story, unless their text has changed again.
MATCH (graph:Graphrec {id: 1})
SET graph.items = CASE WHEN $placements = [] THEN graph.items ELSE randomUUID() END
WITH graph
CALL () {
  UNWIND $done AS row
  MATCH (item:Item {id: row[0]})
  WHERE item._embedding = row[1]
  REMOVE item:_Unclustered
}
CALL (graph) {
  UNWIND $placements AS row
  MATCH (item:Item {id: row.id})
  // A Changed item gets its new revision when it is annotated, which needs the old one intact.
  SET item._affair = row.affair, item._development = CASE WHEN row.development THEN true END,
      item._revision = CASE WHEN item:Changed THEN item._revision ELSE graph.items END
  WITH item, row WHERE row.story IS NOT NULL
  OPTIONAL MATCH (item)-[report:REPORTS]->(former)
  DELETE report
  MERGE (story:Story {id: row.story})
  CREATE (item)-[:REPORTS]->(story)
  RETURN collect(story) + collect(former) AS stories
}
UNWIND stories AS story
// include lone_report
