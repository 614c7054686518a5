// A $target of $user has $now been sent these $stories, each [ids of reports, reason]. Forget what is $old.
MATCH (:User {name: $user})-[:HAS_TARGET]->(target:Target {name: $target})
REMOVE target.error, target.failures, target.retry
WITH target
CALL (target) {
  MATCH (target)-[sent:SENT]->()
  WHERE sent.at < $old
  DELETE sent
}
UNWIND $stories AS story
UNWIND story[0] AS id
MATCH (item:Item {id: id})
MERGE (target)-[sent:SENT]->(item)
SET sent.at = $now, sent.reason = CASE id WHEN story[0][0] THEN story[1] END
