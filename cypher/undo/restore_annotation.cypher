// Put back the $edges from $item to $concept as undo/annotation gave them, in place of a correction.
MATCH (graph:Graphrec {id: 1}), (item:Item {id: $item}), (concept:Concept {uri: $concept})
SET graph.items = randomUUID(), graph.serial = graph.serial + 1
SET item._revision = graph.items, item._serial = graph.serial
FOREACH (old IN [(item)-[old:ABOUT|NOT_ABOUT]->(concept) | old] | DELETE old)
WITH item, concept
UNWIND $edges AS row
CREATE (item)-[edge:$(row.type)]->(concept)
SET edge = row.properties
