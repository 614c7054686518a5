// The first $limit items that $user may be shown among the best $depth for the Lucene $query, with all that a page needs.
CALL () {
  CALL db.index.fulltext.queryNodes('item_words', $query, {limit: $depth}) YIELD node, score
  RETURN node, score
  UNION ALL
  WITH $query AS query
  // include articles
  RETURN node, score LIMIT $depth
}
WITH node, max(score) AS score ORDER BY score DESC, id(node) LIMIT $depth
WITH collect({item: node, score: score}) AS matches
CALL (matches) {
  UNWIND matches AS match
  WITH match.item AS item, match.score AS score
  // include visible
  // include muted
  // include filtered
  WITH item, score LIMIT $limit
  WITH {
    // include features
    // include card
    id: item.id, revision: item._revision, score: score
  } AS found
  RETURN collect(found) AS items
}
RETURN items, size(matches) AS examined
