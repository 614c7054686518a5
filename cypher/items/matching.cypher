// Every item among the numbered $nodes that $user may see and that passes the filters in $only, newest first.
// Each comes with its concepts, the strongest first, and the id of the first report of its story that they may see.
// include numbered
// include visible
// include filtered
WITH item ORDER BY item._time DESC, item.id
WITH {
  // include card
  // include own
  id: item.id
} AS found, COLLECT {
  MATCH (item)-[about:ABOUT]->(concept)
  RETURN concept.label ORDER BY about.weight DESC, concept.label
} AS concepts, head([(item)-[:REPORTS]->(story) WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) } | story]) AS story
OPTIONAL CALL (story) {
  MATCH (story)<-[:REPORTS]-(item)
  WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
  // include visible
  RETURN item.id AS first ORDER BY item._time, item.id LIMIT 1
}
RETURN found.card AS card, found.own AS own, concepts, coalesce(first, found.id) AS story
