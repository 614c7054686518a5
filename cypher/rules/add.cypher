// Store a $rule that $user wrote, switched on.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
MERGE (rule:Rule {id: $rule.id})
ON CREATE SET rule = $rule
SET rule.own = true, rule.enabled = true, rule.effect = $rule.effect, rule.sentence = $rule.sentence
MERGE (user)-[:HAS_RULE]->(rule)
