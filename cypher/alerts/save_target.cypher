// Give the $target of $user its $sealed address, which is of a $service. What waits for it is tried at once.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
MERGE (user)-[:HAS_TARGET]->(target:Target {name: $target})
SET target.service = $service, target._secret = $sealed
REMOVE target.error, target.failures, target.waiting, target.retry
