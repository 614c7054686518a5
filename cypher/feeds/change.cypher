// Set $options on the subscriptions of $user that $url names.
MATCH (user:User {name: $user})-[subscription:SUBSCRIBES]->(feed:Feed)
// include subscription
WITH *, $options.full_text AND NOT coalesce(subscription.full_text, false) AND subscription._full_text_since IS NULL AS starting
SET user._revision = randomUUID(), subscription += $options
// Articles that were fetched earlier were fetched for someone else.
FOREACH (_ IN CASE WHEN starting THEN [1] ELSE [] END | SET subscription._full_text_since = timestamp())
// The publisher's name for a feed is not to be had without reading it.
SET subscription.title = coalesce(subscription.title, CASE WHEN subscription._unchecked THEN subscription.address END)
WITH subscription, feed, coalesce(subscription._gaps, []) AS gaps
CALL (subscription, feed, gaps) {
  WITH * WHERE subscription.paused AND size(gaps) % 2 = 0
  SET subscription._gaps = gaps + timestamp(), subscription += feed {.site, .error, .failures, .gone, .checked}
}
// One that is resumed waits for a reading, so the next round tries it.
CALL (subscription, feed, gaps) {
  WITH * WHERE 'paused' IN keys($options) AND NOT coalesce(subscription.paused, false) AND size(gaps) % 2 = 1
  REMOVE feed.due, feed.gone
}
RETURN feed.url AS url
