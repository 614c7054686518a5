// For each of these $feeds, how many items $user has neither read nor muted, and when the latest reached them.
MATCH (user:User {name: $user}), (feed:Feed) WHERE feed.url IN $feeds
OPTIONAL MATCH (user)-[share:SUBSCRIBES]->(feed)
MATCH (feed)<-[via:FROM]-(item)
WHERE NOT EXISTS { (item)<-[:READ]-(user) }
// include visible
// include muted
RETURN feed.url AS url, count(*) AS unread, max(coalesce(CASE WHEN share._gaps IS NOT NULL AND item:Private THEN {
  // include arrival
  id: item.id
}.arrival END, item._seen.epochMillis, 0)) AS latest
