// The feeds with these $ids are dealt with. Their addresses go, and the first keeps what failed: $places and $reasons.
UNWIND $ids AS id
MATCH (queued:_Addition {id: id})
SET queued.done = true
REMOVE queued.url, queued.sealed
WITH queued WHERE queued.id = $ids[0]
SET queued.places = $places, queued.reasons = $reasons
