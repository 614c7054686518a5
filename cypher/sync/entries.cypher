// The first $limit entries of $user among the items of these $feeds, with these $marks, or with these $ids.
// An item that was a top story has a second entry, which arrived when it was chosen. Times are in milliseconds.
// They arrived from $since to $until, and come latest first unless $oldest_first, starting at the place $start.
// $read, unless it is null, keeps only unread entries, or only those that are read or muted.
MATCH (user:User {name: $user})
CALL (user) {
  MATCH (feed:Feed)<-[:FROM]-(item) WHERE feed.url IN $feeds
  RETURN item
  UNION
  MATCH (user)-[mark:SAVED|TAGGED|TOP_STORY]->(item) WHERE type(mark) IN $marks
  RETURN item
  UNION
  UNWIND $ids AS id
  MATCH (item:Item {id: id})
  RETURN item
}
WITH user, item, [(item)<-[mark:READ|SAVED|TAGGED|SPLIT|TOP_STORY]-(user) | mark] AS marks
WITH *, [mark IN marks | type(mark)] AS types
WHERE coalesce($read, true) OR NOT 'READ' IN types
WITH *, coalesce(head([(item:Private)-[via:FROM]->()<-[share:SUBSCRIBES|UNSUBSCRIBED]-(user) WHERE item._seen IS NOT NULL | {
  // include arrival
  id: item.id
}.arrival]), item._seen.epochMillis, item._time.epochMillis, 0) AS seen
UNWIND [null] + [mark IN marks WHERE type(mark) = 'TOP_STORY'] AS top
WITH *, [coalesce(top.at.epochMillis, seen), coalesce(item._time.epochMillis, 0), item.id, top IS NOT NULL] AS place
WHERE $since <= place[0] <= $until AND ($start IS NULL OR CASE WHEN $oldest_first THEN place >= $start ELSE place <= $start END)
WITH * ORDER BY CASE WHEN $oldest_first THEN place END, place DESC
// include visible
CALL (item) {
  WITH item
  // include muted
  RETURN count(*) = 0 AS muted
}
WITH * WHERE NOT coalesce($read, false) OR muted OR 'READ' IN types
WITH * LIMIT $limit
RETURN collect([place, coalesce(item._first_id, item.id), [(item)-[:FROM]->(feed) | feed.url],
                CASE WHEN NOT 'SPLIT' IN types THEN head([(item)-[:REPORTS]->(story) | story.id]) END,
                muted, types, [mark IN marks WHERE type(mark) = 'TAGGED' | mark.tag], top.reason]) AS entries
