// Queue $feeds, each {id, url, sealed, title, section}, for $user to subscribe to. A finished list gives way to them.
CALL () {
  WITH 1 AS one WHERE NOT EXISTS { (:_Addition {user: $user, done: false}) }
  MATCH (old:_Addition {user: $user})
  DELETE old
}
UNWIND range(0, size($feeds) - 1) AS place
WITH $feeds[place] AS feed, place
MERGE (queued:_Addition:_Transient {id: feed.id})
ON CREATE SET queued += feed, queued.user = $user, queued.done = false, queued.at = datetime(),
              queued.place = place, queued.expires = datetime() + duration({days: $days})
