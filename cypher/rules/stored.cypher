// The rules of $user that have no effect of their own, with the number and the digest of the examples that the learned ones came from.
MATCH (user:User {name: $user})
RETURN user._taught AS taught, user._taught_digest AS digest, COLLECT {
  MATCH (user)-[:HAS_RULE]->(rule:Rule)
  WHERE rule.effect IS NULL
  RETURN rule {.id, .clause, .datalog, .sentence, .learned, .own, .enabled} ORDER BY rule.position, rule.id
} AS rules
