// Set $options on the subscriptions of $user that $url names.
MATCH (user:User {name: $user})-[subscription:SUBSCRIBES]->(feed:Feed)
// include subscription
SET user._revision = randomUUID(), subscription += $options
// The publisher's name for a feed is not to be had without reading it.
SET subscription.title = coalesce(subscription.title, CASE WHEN subscription._unchecked THEN subscription.address END)
WITH subscription, feed, coalesce(subscription._gaps, []) AS gaps
CALL (subscription, feed, gaps) {
  WITH * WHERE subscription.paused AND size(gaps) % 2 = 0
  SET subscription._gaps = gaps + timestamp(), subscription += feed {.site, .error, .failures, .gone, .checked}
}
RETURN feed.url AS url
