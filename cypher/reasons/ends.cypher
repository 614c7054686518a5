// If $user may see the item $id: the element ids of the item, of the user, and of those of the $uris that they may know of.
MATCH (item:Item {id: $id})
// include visible
WITH elementId(item) AS id
RETURN id, COLLECT { MATCH (user:User {name: $user}) RETURN elementId(user) } AS user, COLLECT {
  UNWIND $uris AS uri
  MATCH (concept:Concept {uri: uri})
  // include known
  RETURN elementId(concept)
} AS concepts
