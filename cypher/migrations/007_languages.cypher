// Finds the items that wait for the multilingual model.
CREATE INDEX item_provisional IF NOT EXISTS FOR (item:Item) ON item._provisional;

// Annotation now records an item's language, and finds more in other languages, so all items are annotated again.
MATCH (item:Item)
WHERE item._language IS NULL AND NOT item:Changed
WITH item LIMIT 50000
SET item:Changed
RETURN count(item) AS found;

CALL db.awaitIndexes(600);
