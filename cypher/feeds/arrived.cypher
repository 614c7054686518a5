// How many items have reached $user $since then, from their own feeds and the public ones.
MATCH (feed:Feed)
WHERE feed.checked >= $since
OPTIONAL MATCH (feed)<-[share:SUBSCRIBES]-(:User {name: $user})
WITH feed, share WHERE feed.public OR share IS NOT NULL
MATCH (feed)<-[via:FROM]-(item)
WHERE CASE WHEN NOT item:Private THEN item._seen.epochMillis WHEN share IS NOT NULL THEN {
  // include arrival
  id: item.id
}.arrival END >= $since.epochMillis
RETURN count(DISTINCT item) AS items
