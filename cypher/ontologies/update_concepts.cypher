// Replace stored concepts by $concepts. The items about them are annotated again.
MATCH (graph:Graphrec {id: 1})
// Annotations that were worked out from the old concepts are refused from here on.
SET graph.ontology = randomUUID(), graph.names = randomUUID()
WITH graph
UNWIND $concepts AS row
MATCH (concept:Concept {uri: row.uri})
WITH concept, row, concept._same_as AS same_as
SET concept = row, concept._same_as = same_as
FOREACH (item IN [(concept)-[:SAME_AS*0..1]->()<-[:ABOUT]-(item:!Changed) | item] | SET item:Changed)
