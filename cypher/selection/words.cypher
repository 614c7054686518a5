// The numbers of all nodes that match any of the Lucene $queries, whoever may see them.
UNWIND $queries AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('item_words', query) YIELD node
  RETURN node
  UNION ALL
  // include articles
  RETURN node
}
RETURN collect(id(node)) AS nodes
