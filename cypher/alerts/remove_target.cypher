// Delete a $target of $user, with its alerts.
MATCH (user:User {name: $user})-[:HAS_TARGET]->(target:Target {name: $target})
SET user._revision = randomUUID()
DETACH DELETE target
