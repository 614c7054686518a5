// The edges of these $types that lead from $user: to $item, or to anything if that is null.
MATCH (user:User {name: $user})
CALL (user) {
  MATCH (user)-[edge]->(target:Item {id: $item})
  RETURN edge, target
  UNION
  WITH user WHERE $item IS NULL
  MATCH (user)-[edge:$any($types)]->(target)
  RETURN edge, target
}
WITH edge, target WHERE type(edge) IN $types
RETURN type(edge) AS type, properties(edge) AS properties, CASE
  WHEN target:Item THEN target {.id}
  WHEN target:Concept THEN target {.uri}
  WHEN target:Feed THEN target {.url}
  ELSE target {.text}
END AS target
