// The text of the first $limit items whose ids come after $after, each with its fetched articles.
// A script may have stored values of any type.
MATCH (item:Item)
WHERE item.id > $after
WITH item ORDER BY item.id LIMIT $limit
RETURN collect([{
  id: item.id, title: coalesce(toStringOrNull(item.title), ''), summary: coalesce(toStringOrNull(item.summary), ''),
  content: coalesce(toStringOrNull(item.content), ''), url: toStringOrNull(item.url), source: toStringOrNull(item.source),
  authors: [name IN [] + item.authors WHERE name IS :: STRING NOT NULL],
  tags: [name IN [] + item.tags WHERE name IS :: STRING NOT NULL]
}, [(item)-[entry:FROM]->(feed) WHERE entry._content IS NOT NULL | [feed.url, entry._content]]]) AS items
