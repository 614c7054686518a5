// Delete these $alerts of $user. A target that is left with none has nothing to try again.
MATCH (user:User {name: $user})-[alert:ALERTS]->(target)
WHERE alert.id IN $alerts
SET user._revision = randomUUID()
DELETE alert
WITH DISTINCT target WHERE NOT EXISTS { (target)<-[:ALERTS]-() }
REMOVE target.waiting, target.retry
