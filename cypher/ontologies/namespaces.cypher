// The ontologies, oldest first, that have concepts of their own under the $prefix, each with the URI of one.
MATCH (ontology:Ontology)
CALL (ontology) {
  MATCH (concept:Concept {ontology: ontology.name})
  WHERE concept.uri STARTS WITH $prefix AND NOT concept.uri CONTAINS '@'
  RETURN concept.uri AS uri LIMIT 1
}
RETURN ontology.name AS name, uri ORDER BY ontology.added, name
