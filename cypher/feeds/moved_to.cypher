// The address of the feed that $user already reads at $url, perhaps since a redirect. Otherwise $url.
OPTIONAL MATCH (:User {name: $user})-[:SUBSCRIBES]->(feed:Feed)
WHERE feed.url = $url OR feed.url STARTS WITH $url + '#moved-'
RETURN coalesce(min(feed.url), $url) AS url
