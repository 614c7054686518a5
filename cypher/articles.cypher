// The best $depth items for the Lucene $query by their own text, and by the articles that were fetched for $user.
CALL db.index.fulltext.queryNodes('item_words', $query, {limit: $depth}) YIELD node, score
RETURN node, score
// begin articles
UNION ALL
UNWIND CASE WHEN EXISTS { (:User {name: $user})-[:SUBSCRIBES|UNSUBSCRIBED {full_text: true}]->() } THEN $query END AS words
CALL db.index.fulltext.queryRelationships('article_words', words) YIELD relationship AS via, score
WITH via, score, endNode(via) AS feed
WHERE EXISTS {
  (feed)<-[share:SUBSCRIBES|UNSUBSCRIBED {full_text: true}]-(:User {name: $user})
  WHERE via._fetched >= coalesce(share._full_text_since, 0)
}
RETURN startNode(via) AS node, score LIMIT $depth
// end articles
