// The texts of the items with these $ids, with up to $length characters of their content, and who wrote them.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN collect([
  id, coalesce(item.title, ''), coalesce(item.summary, ''), left(coalesce(item.content, ''), $length),
  coalesce(item.authors, []) + coalesce(item.source, ''), head([(item)-[:REPORTS]->(story) | story.id]),
  NOT item:Private
]) AS texts
