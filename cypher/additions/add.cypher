// Queue $feeds, each {id, url, sealed, title, section}, for $user to subscribe to. A finished list gives way to them.
CALL () {
  WITH 1 AS one WHERE NOT EXISTS { (:_Addition {user: $user, done: false}) }
  MATCH (old:_Addition {user: $user})
  DELETE old
}
UNWIND range(0, size($feeds) - 1) AS place
WITH $feeds[place] AS feed, place
MERGE (addition:_Addition:_Transient {id: feed.id})
ON CREATE SET addition += feed, addition.user = $user, addition.done = false, addition.at = datetime(),
              addition.place = place, addition.expires = datetime() + duration({days: $days})
