// The first $limit items, newest first or $oldest first, that come after the place $after and not after the place $last.
// A place is a time, as text, and an id; null leaves that end open. With $unread, what $user has read is left out.
// With $fold, a story is listed by the newest of its reports in the $feeds, or in any if that is null.
MATCH (item:Item)
WITH item, item._time AS time ORDER BY time DESC, item.id
// begin between
WITH item, time
WHERE ($after IS NULL OR CASE WHEN time = datetime($after[0]) THEN item.id > $after[1] ELSE (time > datetime($after[0])) = $oldest END)
  AND ($last IS NULL OR time > datetime($last[0]) OR time = datetime($last[0]) AND item.id <= $last[1])
  AND NOT ($unread AND EXISTS { (item)<-[:READ]-(:User {name: $user}) })
  AND NOT ($unread AND $fold AND {
    // include known_story
    id: item.id
  }.known_story)
WITH item AS entry, time
CALL (entry, time) {
  MATCH (entry)-[:REPORTS]->()<-[:REPORTS]-(item)
  WHERE $fold AND (item._time > time OR item._time = time AND item.id < entry.id)
    AND ($feeds IS NULL OR EXISTS { (item)-[:FROM]->(origin) WHERE origin.url IN $feeds })
    AND NOT EXISTS { (entry)<-[:SPLIT]-(:User {name: $user}) } AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
  // include visible
  // include muted
  // include unread
  RETURN count(item) AS newer
}
WITH entry, time WHERE newer = 0
WITH entry AS item, time LIMIT $limit
// end between
RETURN collect([item.id, item._revision, toString(time)]) AS entries
