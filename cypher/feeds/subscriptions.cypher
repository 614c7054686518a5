// The feeds that $user reads, with the user's options and the health of each.
MATCH (:User {name: $user})-[share:SUBSCRIBES]->(feed:Feed)
// How a feed fares while others read it, and this user does not, is not theirs to know.
WITH share, feed, size(share._gaps) % 2 = 1 AND NOT coalesce(feed.public, false) AS in_gap
WITH share, feed, CASE
  WHEN in_gap THEN share {.site, .error, .failures, .gone, .checked} ELSE feed {.site, .error, .failures, .gone, .checked, .due}
END AS health
CALL (share, feed) {
  WITH * WHERE share._gaps IS NULL
  RETURN COUNT { (feed)<-[:FROM]-() } AS items, head([seconds IN feed._recent | datetime({epochSeconds: seconds})]) AS latest
  UNION
  WITH * WHERE share._gaps IS NOT NULL
  CALL (share, feed) {
    MATCH (feed)<-[via:FROM]-(item)
    WITH item, CASE WHEN NOT item:Private THEN item._seen.epochMillis ELSE {
      // include arrival
      id: item.id
    }.arrival END AS arrival
    WHERE arrival IS NOT NULL
    RETURN count(*) AS items, max(CASE item._time WHEN item._seen THEN arrival ELSE item._time.epochMillis END) AS newest
  }
  RETURN items, CASE WHEN newest IS NOT NULL THEN datetime({epochSeconds: newest / 1000}) END AS latest
}
RETURN feed.url AS url, coalesce(share.title, feed.title, feed.url) AS title, share.section AS section, items,
       health.error AS error, health.site AS site, coalesce(share.priority, 0) AS priority,
       coalesce(share.paused, false) AS paused, coalesce(share.full_text, false) AS full_text,
       feed._login IS NOT NULL AS has_login, coalesce(health.failures, 0) AS failures, coalesce(health.gone, false) AS gone,
       health.checked AS checked, health.due AS due, latest
ORDER BY toLower(title), url
