// End the session of $user $at. What they opened and skipped since its $start, in seconds, no longer teaches anything.
MERGE (user:User {name: $user})
SET user.context_cleared = $at, user._revision = randomUUID()
WITH user
MATCH (user)-[event:OPENED|SKIPPED]->()
WHERE $start <= event.at.epochMillis / 1000.0 AND event.at <= $at
SET event.cleared = true
