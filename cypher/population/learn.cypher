// Store $concepts as learned names. They leave the hierarchy alone, so only the revision of the names is replaced.
// The result has that revision before and after, and the URIs that are new, each with that of which it is a variant.
MATCH (graph:Graphrec {id: 1})
// Writing first takes the node's lock.
SET graph.names = graph.names
WITH graph, graph.names AS before, [row IN $concepts WHERE NOT EXISTS { (:Concept {uri: row.uri}) } | row.uri] AS new
SET graph.names = randomUUID()
MERGE (ontology:Ontology {name: 'learned'})
ON CREATE SET ontology.added = datetime(), ontology.origin = 'learned', ontology.digest = 'complete'
FOREACH (row IN $concepts |
  MERGE (concept:Concept {uri: row.uri})
  ON CREATE SET concept += row, concept._learned = datetime())
WITH graph, before, new
CALL (new) {
  UNWIND new AS uri
  MATCH (variant:Concept {uri: uri})
  WHERE variant.retired IS NULL
  MATCH (concept:Concept {uri: variant.matches[0]})
  MATCH (standing:Concept {uri: coalesce(concept._same_as, concept.uri)})
  SET variant._same_as = standing.uri
  CREATE (variant)-[:SAME_AS]->(standing)
}
RETURN before, graph.names AS after, [uri IN new | [uri, head([(:Concept {uri: uri})-[:SAME_AS]->(one) | one.uri])]] AS new
