// What the reading apps of $user sync: the newest $limit items of their feeds, and all that is saved or was a top story.
// Times are in milliseconds. Items come in the order in which they were first seen.
MATCH (user:User {name: $user})
CALL (user) {
  MATCH (feed:Feed)
  WHERE feed.public OR EXISTS { (user)-[:SUBSCRIBES]->(feed) }
  MATCH (feed)<-[:FROM]-(item)
  RETURN item ORDER BY item._time DESC LIMIT $limit
  UNION
  MATCH (user)-[:SAVED|TOP_STORY]->(item)
  RETURN item
}
// include visible
CALL (item) {
  WITH item
  // include muted
  RETURN count(*) = 0 AS muted
}
CALL (user, item) {
  OPTIONAL MATCH (item)<-[mark:READ|SAVED|SPLIT|TOP_STORY]-(user)
  RETURN collect(type(mark)) AS marks, max(CASE type(mark) WHEN 'TOP_STORY' THEN [mark.at.epochMillis, mark.reason] END) AS top
}
WITH item, muted, marks, top, coalesce({
  // include own
  id: item.id
}.own._seen, item._seen, item._time) AS arrived
WITH *, coalesce(arrived.epochMillis, 0) AS seen
ORDER BY seen, item._time, item.id
RETURN collect([item.id, seen, [(item)-[:FROM]->(feed) | feed.url],
                CASE WHEN NOT 'SPLIT' IN marks THEN head([(item)-[:REPORTS]->(story) | story.id]) END,
                muted, 'READ' IN marks, 'SAVED' IN marks, top]) AS items
