// For those of the $affairs of which $user has read, rated or saved something: the latest $limit such items.
MATCH (user:User {name: $user})
UNWIND $affairs AS affair
MATCH (item:Item {_affair: affair})
USING INDEX item:Item(_affair)
WHERE EXISTS { (item)<-[:READ|RATED|SAVED]-(user) } AND NOT EXISTS { (item)<-[:SPLIT]-(user) }
// include visible
WITH affair, item ORDER BY item._time DESC, item.id
WITH affair, collect([item.id, item._revision])[..$limit] AS items
RETURN collect([affair, items]) AS affairs
