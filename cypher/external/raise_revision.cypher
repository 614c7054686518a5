// Tell every process that the concepts have changed, and list any of these ontologies, $names, that is new.
MATCH (graph:Graphrec {id: 1})
SET graph.ontology = randomUUID(), graph.names = randomUUID()
FOREACH (name IN $names |
  MERGE (ontology:Ontology {name: name})
  ON CREATE SET ontology.added = datetime(), ontology.origin = 'own', ontology.digest = 'complete')
