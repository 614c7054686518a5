// Items wait for a story under a label, and are taken in order of time. The stories of one affair share a key.
CREATE INDEX unclustered_time IF NOT EXISTS FOR (item:_Unclustered) ON item._time;
CREATE INDEX item_affair IF NOT EXISTS FOR (item:Item) ON item._affair;

// Stories are found in another way now, so all items are clustered again.
MATCH (item:Item)
WHERE item._embedding IS NOT NULL AND NOT item:_Unclustered
WITH item LIMIT 50000
SET item:_Unclustered
RETURN count(item) AS found;

CALL db.awaitIndexes(600);
