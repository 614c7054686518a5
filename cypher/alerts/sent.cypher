// The latest $limit stories that $user was sent, and may still see.
MATCH (:User {name: $user})-[:HAS_TARGET]->(target:Target)-[sent:SENT]->(item)
WHERE sent.reason IS NOT NULL
WITH target, sent, item ORDER BY sent.at DESC, item._time DESC
// include visible
RETURN item.id AS id, item._revision AS revision, target.name AS target, sent.reason AS reason, sent.at AS at
LIMIT $limit
