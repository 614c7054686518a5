// $user is looking at the front page $at, and has seen the items $shown. If they were last here before $since, a new
// visit starts. Only that changes their ranking, so nothing moves while they read. The latest $limit items are kept.
MERGE (user:User {name: $user})
// Writing takes the node's lock, so that two pages cannot both start a visit.
SET user._revision = coalesce(user._revision, randomUUID())
FOREACH (_ IN CASE WHEN user._visited < $since THEN [1] ELSE [] END |
  SET user._passed = (user._shown + coalesce(user._passed, []))[..$limit], user._last_visit = user._visited
  SET user._shown = [], user._revision = randomUUID())
WITH user, coalesce(user._shown, []) AS shown
SET user._shown = (shown + COLLECT {
      UNWIND $shown AS id
      MATCH (item:Item {id: id})
      WHERE NOT id IN shown
      // include visible
      RETURN id
    })[..$limit],
    user._visited = CASE WHEN user._visited > $at THEN user._visited ELSE $at END
