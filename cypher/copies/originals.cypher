// The items that $user may see and that have one of these $ids or $urls, and the entries of their feeds that have one of
// the $titles. The copies in their $feed are left out.
CALL () {
  MATCH (item:Item) WHERE item.id IN $ids RETURN item
  UNION
  // Addresses have no index, so no search for them is begun without need.
  UNWIND $urls[..1] AS _
  MATCH (item:Item) WHERE item.url IN $urls RETURN item
  UNION
  UNWIND $titles[..1] AS _
  MATCH (:User {name: $user})-[:SUBSCRIBES]->()<-[:FROM]-(item:Item) WHERE item.title IN $titles RETURN item
}
WITH item WHERE NOT $feed IN [(item)-[:FROM]->(feed) | feed.url]
// include visible
RETURN item.id AS key, item.id AS id, item.title AS title, item.url AS url, item.summary AS summary,
       CASE WHEN item.published IS :: ZONED DATETIME THEN item.published END AS published
ORDER BY key
