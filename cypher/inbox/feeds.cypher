// The subscriptions of $user and the public feeds, each with the number of its items that are neither read nor muted.
// To count them as a folded list shows them, it also gives how many are in no story, and the others' unread stories.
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
  WITH item, CASE WHEN COUNT { (item)-[:REPORTS]->() } > 0 AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
                  THEN head([(item)-[:REPORTS]->(story) | id(story)]) END AS story
  RETURN count(*) AS unread, count(*) - count(story) AS alone, collect(DISTINCT CASE WHEN NOT {
    // include known_story
    id: item.id
  }.known_story THEN story END) AS stories
}
WITH feed, subscription, unread, alone, stories, coalesce(subscription.title, feed.title, feed.url) AS title
ORDER BY toLower(title), feed.url
RETURN collect([feed.url, title, subscription.section, unread, subscription IS NOT NULL, alone, stories]) AS feeds
