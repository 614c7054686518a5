// Store $concepts as learned names. They leave the hierarchy alone, so only the revision of the names is replaced.
// The result has that revision before and after, and the URIs that are new.
MATCH (graph:Graphrec {id: 1})
// Writing first takes the node's lock.
SET graph.names = graph.names
WITH graph, graph.names AS before, [row IN $concepts WHERE NOT EXISTS { (:Concept {uri: row.uri}) } | row.uri] AS new
SET graph.names = randomUUID()
MERGE (ontology:Ontology {name: 'learned'})
ON CREATE SET ontology.added = datetime(), ontology.origin = 'learned', ontology.digest = 'complete'
FOREACH (row IN $concepts | MERGE (concept:Concept {uri: row.uri}) ON CREATE SET concept += row)
RETURN before, graph.names AS after, new
