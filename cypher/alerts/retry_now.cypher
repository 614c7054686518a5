// End the wait of the targets of $user that have failed.
MATCH (:User {name: $user})-[:HAS_TARGET]->(target:Target)
REMOVE target.retry
