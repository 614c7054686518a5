// Replace the links of $concepts, each [uri, its number of items, [target, together, apart] for each link].
// `together` has the ids of stories about both, and `apart` those of the rest. Rejected links stay as they are.
MATCH (graph:Graphrec {id: 1})
SET graph.items = randomUUID()
WITH graph
UNWIND $concepts AS row
MATCH (concept:Concept {uri: row[0]})
SET concept._linked_at = row[1], concept._linked_in = graph.ontology
FOREACH (old IN [(concept)-[old:OCCURS_WITH WHERE old.rejected IS NULL]->() | old] | DELETE old)
WITH concept, row
UNWIND row[2] AS link
MATCH (target:Concept {uri: link[0]})
MERGE (concept)-[occurs:OCCURS_WITH]->(target)
SET occurs.together = link[1], occurs.apart = link[2]
