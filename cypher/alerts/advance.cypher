// These $alerts to a $target of $user have $now dealt with all items up to the number $serial.
MATCH (user:User {name: $user})-[:HAS_TARGET]->(target:Target {name: $target})
// Its error stays until a message gets through.
REMOVE target.waiting, target.retry
WITH user, target
MATCH (user)-[alert:ALERTS]->(target)
WHERE alert.id IN $alerts
SET alert._serial = $serial, alert.checked = $now
