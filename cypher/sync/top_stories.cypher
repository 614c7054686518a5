// The items that have been top stories of $user, and when each was chosen, in milliseconds.
MATCH (:User {name: $user})-[top:TOP_STORY]->(item)
RETURN collect([item.id, top.at.epochMillis]) AS chosen
