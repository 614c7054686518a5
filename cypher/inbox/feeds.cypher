// The subscriptions of $user and the public feeds, each with the number of its items that are neither read nor muted.
OPTIONAL MATCH (user:User {name: $user})
MATCH (feed:Feed)
OPTIONAL MATCH (user)-[subscription:SUBSCRIBES]->(feed)
WITH user, feed, subscription
WHERE feed.public OR subscription IS NOT NULL
CALL (user, feed) {
  MATCH (feed)<-[:FROM]-(item)
  WHERE user IS NULL OR NOT EXISTS { (item)<-[:READ]-(user) }
  // include visible
  // include muted
  RETURN count(*) AS unread
}
WITH feed, subscription, unread, coalesce(subscription.title, feed.title, feed.url) AS title
ORDER BY toLower(title), feed.url
RETURN collect([feed.url, title, subscription.section, unread, subscription IS NOT NULL]) AS feeds
