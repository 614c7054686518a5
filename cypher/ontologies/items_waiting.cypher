// The ids of the newest $limit items that match the Lucene $query, and wait to be annotated.
CALL db.index.fulltext.queryNodes('item_words', $query) YIELD node AS item
WHERE item:Changed
WITH item ORDER BY item._time DESC LIMIT $limit
RETURN collect(item.id) AS ids
