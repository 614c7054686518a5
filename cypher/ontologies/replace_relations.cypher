// Delete the $dropped relations of the ontology $name, and store the $added ones, each [source, type, target, name].
// The token $batch keeps a retried write from doing it twice.
MATCH (ontology:Ontology {name: $name})
WHERE coalesce(ontology._batch, '') <> $batch
SET ontology._batch = $batch
WITH ontology
CALL () {
  UNWIND $dropped AS row
  MATCH (:Concept {uri: row[0]})-[relation {ontology: $name}]->(:Concept {uri: row[2]})
  WHERE type(relation) = row[1] AND coalesce(relation.name, '') = coalesce(row[3], '')
  DELETE relation
}
UNWIND $added AS row
MATCH (source:Concept {uri: row[0]}), (target:Concept {uri: row[2]})
WITH source, target, row[1] AS type, row[3] AS word
CREATE (source)-[:$(type) {ontology: $name, name: word}]->(target)
