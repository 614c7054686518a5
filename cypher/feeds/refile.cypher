// Put subscriptions of $user in other folders, all at once: $sections pairs a feed's address with a folder or null.
UNWIND $sections AS pair
MATCH (user:User {name: $user})-[subscription:SUBSCRIBES]->(:Feed {url: pair[0]})
SET user._revision = randomUUID(), subscription.section = pair[1]
