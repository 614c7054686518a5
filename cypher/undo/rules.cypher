// The rules of $user, with all their properties.
MATCH (:User {name: $user})-[:HAS_RULE]->(rule:Rule)
RETURN rule.id AS id, properties(rule) AS properties
