// Let those of the items with these $ids that wait to be annotated be about the concept $uri meanwhile.
MATCH (graph:Graphrec {id: 1}), (named:Concept {uri: $uri})
MATCH (concept:Concept {uri: coalesce(named._same_as, $uri)})
SET graph.items = randomUUID(), graph.serial = graph.serial + size($ids)
WITH graph, concept
UNWIND $ids AS id
MATCH (item:Item {id: id})
WHERE item:Changed AND NOT EXISTS { (item)-[:ABOUT|NOT_ABOUT]->(concept) }
SET item._revision = graph.items, item._serial = graph.serial
CREATE (item)-[:ABOUT {weight: $weight}]->(concept)
