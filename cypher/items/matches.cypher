// For each of the $searches, a Lucene query and a depth, the numbers and scores of its best nodes, whoever may see them:
// none is read. candidates.cypher decides which are shown. `best` is the highest score of those that would be.
UNWIND $searches AS search
CALL (search) {
  WITH search[0] AS query, search[1] AS depth
  CALL (query, depth) {
    CALL db.index.fulltext.queryNodes('item_words', query, {limit: depth}) YIELD node, score
    RETURN node, score
    UNION ALL
    // include articles
    RETURN node, score
  }
  WITH id(node) AS node, max(score) AS score ORDER BY score DESC, node
  RETURN collect(node) AS nodes, collect(score) AS scores
}
RETURN collect([nodes, scores, head(COLLECT {
  UNWIND range(0, size(nodes) - 1) AS place
  MATCH (item:Item)
  WHERE id(item) = nodes[place]
  // include visible
  // include muted
  // include filtered
  RETURN scores[place] LIMIT 1
})]) AS matches
