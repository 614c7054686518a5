// The element ids of the concepts of the item $id, of its story, and of the newest $limit other reports that $user may see.
MATCH (start:Item {id: $id})
RETURN [(start)-[:ABOUT]->(concept) | elementId(concept)] + reduce(all = [], pair IN COLLECT {
  MATCH (start)-[:REPORTS]->(story)<-[:REPORTS]-(item)
  WHERE NOT EXISTS { (start)<-[:SPLIT]-(:User {name: $user}) } AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
  // include visible
  RETURN [elementId(story), elementId(item)] ORDER BY item._time DESC LIMIT $limit
} | all + pair) AS ids
