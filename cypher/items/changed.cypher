// The element ids of up to $limit items that wait to be annotated.
MATCH (item:Changed)
USING SCAN item:Changed
WHERE item:Item
RETURN elementId(item) AS key LIMIT $limit
