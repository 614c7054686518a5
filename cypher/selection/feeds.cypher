// The public feeds and those that $user has or had, each with the addresses and the names that they know it by.
MATCH (feed:Feed)
OPTIONAL MATCH (feed)<-[own:SUBSCRIBES|UNSUBSCRIBED]-(:User {name: $user})
WITH feed, own
WHERE feed.public OR own IS NOT NULL
// The publisher's name for a feed is not to be had without reading it.
WITH *, [own.title, CASE WHEN feed.public OR own._unchecked IS NULL THEN feed.title END] AS names
RETURN collect([feed.url, own.address, [name IN names WHERE name IS NOT NULL]]) AS feeds
