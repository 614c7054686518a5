// The items whose articles, as fetched for $user, match the Lucene query in the variable `query`.
WITH $query AS query
// begin articles
UNWIND CASE WHEN EXISTS { (:User {name: $user})-[:SUBSCRIBES|UNSUBSCRIBED {full_text: true}]->() } THEN query END AS words
CALL db.index.fulltext.queryRelationships('article_words', words) YIELD relationship AS via, score
WITH startNode(via) AS node, via, score, endNode(via) AS feed
WHERE EXISTS {
  (feed)<-[share:SUBSCRIBES|UNSUBSCRIBED {full_text: true}]-(:User {name: $user})
  WHERE via._fetched >= coalesce(share._full_text_since, 0)
}
// end articles
RETURN node, score
