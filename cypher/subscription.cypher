// The subscriptions of $user that $url names: by the feed's address, or by the one that the user gave.
MATCH (user:User {name: $user})-[subscription:SUBSCRIBES]->(feed:Feed)
// begin subscription
// A feed's own address wins. Otherwise $url is where a feed moved to, or what the user gave, perhaps with a login's mark.
WITH user, subscription, feed, split(feed.url, '#') AS parts
WHERE feed.url = $url
   OR $url IN [parts[0], subscription.address, subscription.address + '#' + parts[1]]
      AND NOT EXISTS { (user)-[:SUBSCRIBES]->(:Feed {url: $url}) }
// end subscription
RETURN feed.url AS url
