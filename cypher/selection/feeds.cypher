// The public feeds and those that $user has or had, each with the addresses and the names that they know it by.
MATCH (feed:Feed)
OPTIONAL MATCH (feed)<-[own:SUBSCRIBES|UNSUBSCRIBED]-(:User {name: $user})
WITH feed, own
WHERE feed.public OR own IS NOT NULL
RETURN collect([feed.url, own.address, [name IN [own.title, feed.title] WHERE name IS NOT NULL]]) AS feeds
