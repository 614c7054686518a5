// The feed at $url has moved for good to $new_url. It stays where it is if another feed has that address.
// A private feed goes to $private_url instead, where those who subscribe to the new address do not find its items.
OPTIONAL MATCH (feed:Feed {url: $url})
WITH feed, CASE
  WHEN feed.public OR feed IS NULL AND NOT EXISTS { (:Feed {url: $private_url}) } THEN $new_url ELSE $private_url
END AS target
WITH feed, target, feed IS NOT NULL AND EXISTS { (:Feed {url: target}) } AS stays
CALL (feed, target, stays) {
  WITH * WHERE feed IS NOT NULL AND NOT stays
  // Reading apps know a feed by its first address.
  SET feed._first_url = coalesce(feed._first_url, $url), feed.url = target
  // What processes have cached names feeds by address.
  FOREACH (user IN [(user:User)-->(feed) | user] | SET user._revision = randomUUID())
  WITH feed
  MATCH (graph:Graphrec {id: 1})
  SET graph.items = randomUUID()
  FOREACH (item IN [(feed)<-[:FROM]-(item) WHERE NOT item:Changed | item] | SET item._revision = graph.items)
}
RETURN CASE WHEN stays THEN $url ELSE target END AS url
