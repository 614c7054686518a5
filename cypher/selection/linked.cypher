// The numbers of the items that are about any of the $concepts, from any of the $feeds or in any of the $sections, and
// of those that $user has given any of the $tags, whoever may see them.
CALL () {
  UNWIND $concepts AS uri
  MATCH (:Concept {uri: uri})<-[:ABOUT]-(item)
  RETURN item
  UNION ALL
  UNWIND $feeds AS url
  MATCH (:Feed {url: url})<-[:FROM]-(item)
  RETURN item
  UNION ALL
  UNWIND $sections AS section
  MATCH (item:Item {section: section})
  RETURN item
  UNION ALL
  UNWIND $tags AS tag
  MATCH (:User {name: $user})-[:TAGGED {tag: tag}]->(item)
  RETURN item
}
RETURN collect(id(item)) AS nodes
