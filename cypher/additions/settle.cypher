// The feeds with these $ids are dealt with. Their addresses go, and the first keeps what failed: $places and $reasons.
UNWIND $ids AS id
MATCH (addition:_Addition {id: id})
SET addition.done = true
REMOVE addition.url, addition.sealed
WITH addition WHERE addition.id = $ids[0]
SET addition.places = $places, addition.reasons = $reasons
