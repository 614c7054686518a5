// Those of $pairs, [text, its Lucene query, those of its two words], that at least $share of the items with one of the
// words have. Counting stops at a hundred uses of a pair, which was judged long before it had so many.
UNWIND $pairs AS row
WITH row, COUNT { CALL db.index.fulltext.queryNodes('item_words', row[1], {limit: 100}) YIELD node RETURN node } AS both
WITH row, toInteger(both / $share) + 1 AS many
WHERE any(word IN row[2] WHERE COUNT {
  CALL db.index.fulltext.queryNodes('item_words', word, {limit: many}) YIELD node RETURN node
} < many)
RETURN collect(row[0]) AS pairs
