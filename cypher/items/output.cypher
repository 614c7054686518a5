// What each source published from $start to $end, in seconds: when the first came out, and the numbers of the nodes.
// Only the $limit newest items count. A source is a feed or, for an item that has none, its `source`.
MATCH (item:Item)
WHERE datetime({epochSeconds: $start}) <= item._time <= datetime({epochSeconds: $end}) AND item.published IS NOT NULL
WITH item ORDER BY item._time DESC LIMIT $limit
RETURN coalesce(head([(item)-[:FROM]->(feed) | feed.url]), item.source) AS publisher,
       min(item._time).epochSeconds AS first, collect(id(item)) AS nodes
