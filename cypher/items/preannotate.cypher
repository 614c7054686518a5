// Give $items their first annotations, which they rank by until they are annotated in full, and so they stay Changed.
// An item that was written or linked meanwhile is left out, and all are if the ontologies' revision is not $ontology.
MATCH (graph:Graphrec {id: 1, ontology: $ontology})
SET graph.items = randomUUID(), graph.serial = graph.serial + size($items)
WITH graph
UNWIND $items AS row
MATCH (item:Item {id: row.id})
USING INDEX item:Item(id)
WHERE item:Changed AND item._revision = row.revision AND NOT EXISTS { (item)-[:ABOUT]->() }
SET item._revision = graph.items, item._serial = graph.serial
WITH item, row
UNWIND row.concepts AS annotation
MATCH (concept:Concept {uri: annotation[0]})
CREATE (item)-[:ABOUT {weight: annotation[1]}]->(concept)
