// Annotation now records an item's language, and finds more in other languages, so all items are annotated again.
MATCH (item:Item)
WHERE item._language IS NULL AND NOT item:Changed
WITH item LIMIT 50000
SET item:Changed
RETURN count(item) AS found;
