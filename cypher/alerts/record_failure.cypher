// A $target of $user has failed with an $error. So many stories are $waiting for the $retry.
MATCH (:User {name: $user})-[:HAS_TARGET]->(target:Target {name: $target})
SET target.error = $error, target.failures = coalesce(target.failures, 0) + 1, target.waiting = $waiting,
    target.retry = $retry
