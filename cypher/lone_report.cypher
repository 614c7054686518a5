// Ends each `story` that is left with fewer than two reports. `graph` has been given a new revision of its items.
MATCH (graph:Graphrec {id: 1}), (story:Story)
// begin lone_report
WITH DISTINCT graph, story
WHERE story IS NOT NULL AND COUNT { (story)<-[:REPORTS]-() } < 2
// A Changed item gets its new revision when it is annotated, which needs the old one intact.
FOREACH (last IN [(story)<-[:REPORTS]-(last) WHERE NOT last:Changed | last] | SET last._revision = graph.items)
DETACH DELETE story
// end lone_report
