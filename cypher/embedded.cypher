// Items with what tells their neighbours: [id, time, embedding, publisher, language].
MATCH (item:Item)
// begin embedded
RETURN collect([
  item.id, item._time.epochSeconds, item._embedding, coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url])),
  coalesce(item._language, 'en')
]) AS items
// end embedded
