// The numbers and scores of the best $depth nodes for the Lucene $query, whoever may see them: none is read.
// admitted.cypher decides which are shown. `best` is the highest score of those that would be.
CALL () {
  CALL db.index.fulltext.queryNodes('item_words', $query, {limit: $depth}) YIELD node, score
  RETURN node, score
  // include articles
}
WITH node, max(score) AS score ORDER BY score DESC, id(node) LIMIT $depth
WITH collect(id(node)) AS nodes, collect(score) AS scores
RETURN nodes, scores, head(COLLECT {
  UNWIND range(0, size(nodes) - 1) AS place
  MATCH (item:Item)
  WHERE id(item) = nodes[place]
  // include visible
  // include muted
  // include filtered
  RETURN scores[place] LIMIT 1
}) AS best
