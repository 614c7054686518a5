// The titles and leads of the items with these $ids.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN collect([coalesce(item.title, ''), left(coalesce(item.summary, item.content, ''), $characters)]) AS texts
