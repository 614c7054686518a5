// The first $limit entries of $user among the items of these $feeds, with these $marks, or with these $ids.
// One of the last two kinds that was a top story has a second entry, which arrived when it was chosen.
// They arrived from $since to $until, in milliseconds, and come latest first unless $oldest_first, from the place $start on.
// $read, unless it is null, keeps only unread entries, or only those that are read or muted.
MATCH (user:User {name: $user})
CALL (user) {
  MATCH (feed:Feed) WHERE feed.url IN $feeds
  WITH user, feed, coalesce(head([(user)-[share:SUBSCRIBES]->(feed) | share._gaps[-1]]), 0) AS last_gap
  MATCH (feed)<-[:FROM]-(item)
  RETURN item, null AS top, last_gap
  UNION ALL
  CALL (user) {
    MATCH (user)-[mark:SAVED|TAGGED|TOP_STORY]->(item) WHERE type(mark) IN $marks
    RETURN item
    UNION
    UNWIND $ids AS id
    MATCH (item:Item {id: id})
    RETURN item
  }
  UNWIND [null] + [(item)<-[top:TOP_STORY]-(user) | top] AS top
  RETURN item, top, timestamp() AS last_gap
}
WITH user, item, top, max(last_gap) AS last_gap
WHERE coalesce($read, true) OR NOT EXISTS { (item)<-[:READ]-(user) }
WITH user, item, top, last_gap, item._seen.epochMillis AS seen, coalesce(item._time.epochMillis, 0) AS time
// Each page sorts the whole list, and what came after a subscription's last gap needs no look at its edges.
WITH user, item, top, time, coalesce(top.at.epochMillis, CASE WHEN seen < last_gap THEN head([
  (item:Private)-[via:FROM]->()<-[share:SUBSCRIBES|UNSUBSCRIBED]-(user) | {
    // include arrival
    id: item.id
  }.arrival
]) END, seen, time) AS arrived
WHERE $since <= arrived <= $until
WITH user, item, top, [arrived, time, item.id, top IS NOT NULL] AS place
WHERE $start IS NULL OR CASE WHEN $oldest_first THEN place >= $start ELSE place <= $start END
WITH * ORDER BY CASE WHEN $oldest_first THEN place END, place DESC
// include visible
CALL (item) {
  WITH item
  // include muted
  RETURN count(*) = 0 AS muted
}
WITH * WHERE NOT coalesce($read, false) OR muted OR EXISTS { (item)<-[:READ]-(user) }
WITH * LIMIT $limit
WITH *, [(item)<-[mark:READ|SAVED|SPLIT|TOP_STORY]-(user) | type(mark)] AS marks
RETURN collect([place, coalesce(item._first_id, item.id), [(item)-[:FROM]->(feed) | feed.url],
                CASE WHEN NOT 'SPLIT' IN marks THEN head([(item)-[:REPORTS]->(story) | story.id]) END,
                muted, marks, [(item)<-[tagged:TAGGED]-(user) | tagged.tag], top.reason]) AS entries
