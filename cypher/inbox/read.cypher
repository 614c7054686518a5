// Mark as read those of the $ids that $user may see, and had by the time $arrived unless that is null.
// Returns those that were unread.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
UNWIND $ids AS id
MATCH (item:Item {id: id})
// include visible
WITH user, item
WHERE NOT EXISTS { (user)-[:READ]->(item) } AND ($arrived IS NULL OR coalesce(head(COLLECT {
  MATCH (item:Private)-[via:FROM]->()<-[share:SUBSCRIBES]-(user)
  RETURN min({
    // include arrival
    id: item.id
  }.arrival)
}), item._seen.epochMillis, 0) <= $arrived.epochMillis)
MERGE (user)-[:READ]->(item)
RETURN collect(item.id) AS ids
