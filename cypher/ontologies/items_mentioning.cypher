// The items that match any of the Lucene $queries, and do not yet wait to be annotated.
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('item_words', query) YIELD node AS item
WHERE NOT item:Changed
WITH DISTINCT item
RETURN item.id AS id
