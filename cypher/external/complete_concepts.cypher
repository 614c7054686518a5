// Set $concepts, each {key, uri, properties}. A URI that another concept has gets a suffix. Their items are annotated again.
UNWIND $concepts AS row
MATCH (concept:_Adopting)
WHERE elementId(concept) = row.key
CALL (concept, row) {
  OPTIONAL MATCH (other:Concept {uri: row.uri})
  WHERE other <> concept
  SET concept += row.properties, concept.uri = row.uri + CASE WHEN other IS NULL THEN '' ELSE '-' + randomUUID() END
}
FOREACH (item IN [(concept)-[:SAME_AS*0..1]->()<-[:ABOUT]-(item:Item) | item] | SET item:Changed)
