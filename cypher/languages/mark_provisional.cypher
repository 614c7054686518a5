// Label Changed up to $limit more of the items in these $languages that have an embedding which the English model made.
// include graph_lock
WITH graph
MATCH (item:Item {_provisional: true})
WHERE item._language IN $languages AND NOT item:Changed
WITH item LIMIT $limit
SET item:Changed
RETURN count(item) AS found
