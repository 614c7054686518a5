// The element ids of up to $limit items that wait to be annotated, with their times.
MATCH (item:Changed)
USING SCAN item:Changed
WHERE item:Item
RETURN elementId(item) AS key, coalesce(item._time.epochMillis, 0) AS time LIMIT $limit
