// What the signals know of an item, as an entry of a map.
MATCH (item:Item)
RETURN {
  // begin features
  features: [
    item.id, coalesce(item.title, ''), coalesce(item.summary, ''), coalesce(item.authors, []), coalesce(item.tags, []),
    item.section, item.source,
    head([(item)-[:FROM]->(feed) | feed.url]), head([(item)-[:REPORTS]->(story) | story.id]),
    item._affair, item._development IS NOT NULL, item.url, id(item), coalesce(item._language, 'en'),
    item.published.epochSeconds, coalesce(item._time.epochSeconds, 0),
    [(item)-[about:ABOUT]->(concept) | [concept.uri, about.weight]], item._embedding
  ],
  // end features
  id: item.id
} AS item
