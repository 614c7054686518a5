// The first $limit items whose ids come after $after, but for those that have yet to be annotated for the first time.
MATCH (item:Item)
WHERE item.id > $after
WITH item ORDER BY item.id
WHERE NOT item:Changed OR COUNT { (item)-[:ABOUT]->() } > 0
WITH item LIMIT $limit
RETURN collect([item.id, id(item), coalesce(item._serial, 0)]) AS versions
