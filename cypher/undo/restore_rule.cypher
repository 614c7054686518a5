// Put back a $rule of $user as undo/rules gave it. Whether it is learned is not the user's doing, so that stays.
MATCH (user:User {name: $user})
SET user._revision = randomUUID()
WITH user, $rule AS row
MERGE (rule:Rule {id: row.id})
ON CREATE SET rule = row, rule.learned = false
SET rule += row {.own, .enabled, .datalog, .sentence, .effect}
MERGE (user)-[:HAS_RULE]->(rule)
WITH rule WHERE rule.enabled AND NOT rule.own AND NOT rule.learned
DETACH DELETE rule
