// What the $text of a reason may name, each with the element ids of the nodes that lead to it, the nearest first.
// That is a concept at or above those of the item $id, and what is $user's own: an interest, a rule or an item.
CALL () {
  MATCH path = (:Item {id: $id})-[:ABOUT]->()-[:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF*0..4]->(concept)
  RETURN concept.label AS name, false AS own, tail(nodes(path)) AS route
  UNION
  MATCH (:User {name: $user})-[:FOLLOWS|HAS_RULE|OPENED|SKIPPED|RATED|SAVED|FOLLOWS_STORY]->(thing)
  RETURN coalesce(thing.label, thing.sentence, '“' + thing.title + '”', thing.text) AS name, true AS own, [thing] AS route
}
WITH * WHERE name <> '' AND $text CONTAINS name
RETURN name, own, [node IN route | elementId(node)] AS route
ORDER BY size(route)
