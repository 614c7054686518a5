// $user is reading $at, and has seen the items $shown. If they were last here before $since, a new visit starts.
// What they saw counts only from then on, so nothing moves while they read. The latest $limit items are kept,
// each with the time when its visit began.
MERGE (user:User {name: $user})
// Writing takes the node's lock, so that two pages cannot both start a visit.
SET user._revision = coalesce(user._revision, randomUUID()), user._arrived = coalesce(user._arrived, $at.epochMillis / 1000.0)
FOREACH (_ IN CASE WHEN user._visited < $since THEN [1] ELSE [] END |
  SET user._passed = (user._shown + coalesce(user._passed, []))[..$limit], user._last_visit = user._visited
  SET user._passed_at = ([_ IN user._shown | user._arrived] + coalesce(user._passed_at, []))[..$limit]
  SET user._shown = [], user._arrived = $at.epochMillis / 1000.0)
// The time is kept to a few minutes, since a new revision has the user's models checked again.
FOREACH (_ IN CASE WHEN user._visited > $at - duration({minutes: 5}) THEN [] ELSE [1] END |
  SET user._visited = $at, user._revision = randomUUID())
WITH user, coalesce(user._shown, []) AS shown
SET user._shown = (shown + COLLECT {
  UNWIND $shown AS id
  MATCH (item:Item {id: id})
  WHERE NOT id IN shown
  // include visible
  RETURN id
})[..$limit]
