// A user says that $item is, or is not, about $concept. Annotating the item again leaves that alone.
MATCH (graph:Graphrec {id: 1}), (item:Item {id: $item}), (concept:Concept {uri: $concept})
SET graph.items = randomUUID(), graph.serial = graph.serial + 1
SET item._revision = graph.items, item._serial = graph.serial
FOREACH (old IN [(item)-[old:ABOUT|NOT_ABOUT]->(concept) | old] | DELETE old)
FOREACH (_ IN CASE WHEN $about THEN [1] ELSE [] END | CREATE (item)-[:ABOUT {weight: $weight, corrected: true}]->(concept))
FOREACH (_ IN CASE WHEN $about THEN [] ELSE [1] END | CREATE (item)-[:NOT_ABOUT {corrected: true}]->(concept))
RETURN item.id AS id
