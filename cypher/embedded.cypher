// Items with what tells their neighbours: [id, time, embedding, publisher].
MATCH (item:Item)
// begin embedded
RETURN collect([
  item.id, item._time.epochSeconds, item._embedding, coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url]))
]) AS items
// end embedded
