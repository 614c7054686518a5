// The items that are about any of $concepts, a map with URIs as keys. Unless $nodes is null, only those with its numbers.
// begin about
CALL () {
  UNWIND CASE WHEN $nodes IS NULL THEN keys($concepts) END AS uri
  MATCH (:Concept {uri: uri})<-[:ABOUT]-(item)
  RETURN DISTINCT item
  UNION ALL
  UNWIND $nodes AS node
  MATCH (item:Item)
  WHERE id(item) = node AND EXISTS { (item)-[:ABOUT]->(concept) WHERE $concepts[concept.uri] IS NOT NULL }
  RETURN item
}
// end about
RETURN item.id AS id
