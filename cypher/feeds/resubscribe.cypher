// Bring back, as it was, the $subscription of $user whose end has this $id, and its feed's encrypted $login.
MATCH (user:User {name: $user})-[ended:UNSUBSCRIBED {_id: $id}]->(feed:Feed)
SET user._revision = randomUUID(), feed._login = coalesce(feed._login, $login)
DELETE ended
MERGE (user)-[subscription:SUBSCRIBES]->(feed)
SET subscription = $subscription
SET subscription.since = datetime($subscription.since), subscription.checked = datetime($subscription.checked)
RETURN count(*) = 0 AS lost
