// Delete the concepts with these $uris. Follows and mutes of one pass to its name, and its items are annotated again.
MATCH (graph:Graphrec {id: 1})
// Annotations that were worked out from the old concepts are refused from here on.
SET graph.ontology = randomUUID(), graph.names = randomUUID()
WITH graph
UNWIND $uris AS uri
MATCH (concept:Concept {uri: uri})
CALL (concept) {
  MATCH (user:User)-[follows:FOLLOWS]->(concept)
  MERGE (phrase:Phrase {text: concept.label})
  MERGE (user)-[kept:FOLLOWS]->(phrase)
  SET kept = properties(follows), user._revision = randomUUID()
}
CALL (concept) {
  MATCH (user:User)-[mutes:MUTES]->(concept)
  MERGE (phrase:Phrase {text: coalesce(mutes.words, concept.label)})
  MERGE (user)-[kept:MUTES]->(phrase)
  SET kept += mutes {.until, .expression}, user._revision = randomUUID()
}
FOREACH (item IN [(concept)-[:SAME_AS*0..1]->()<-[:ABOUT]-(item:!Changed) | item] | SET item:Changed)
FOREACH (equivalent IN [(concept)<-[:SAME_AS]-(equivalent) | equivalent] | REMOVE equivalent._same_as)
DETACH DELETE concept
