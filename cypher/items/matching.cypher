// Every visible item, newest first, that passes the filters in $only and matches the Lucene $query unless that is null.
CALL () {
  UNWIND CASE WHEN $query IS NULL THEN [] ELSE [$query] END AS query
  CALL (query) {
    CALL db.index.fulltext.queryNodes('item_words', query) YIELD node, score
    RETURN node, score
    // include articles
  }
  RETURN node AS item
  UNION
  UNWIND CASE WHEN $query IS NULL THEN keys($only.concepts) END AS uri
  MATCH (:Concept {uri: uri})<-[:ABOUT]-(item)
  RETURN item
  UNION
  UNWIND CASE WHEN $query IS NULL AND $only.concepts IS NULL THEN [1] END AS everything
  CALL () { MATCH (item:Item) RETURN item }
  RETURN item
}
// include visible
// include filtered
WITH item ORDER BY item._time DESC, item.id
WITH {
  // include card
  // include own
  id: item.id
} AS found
RETURN found.card AS card, found.own AS own
