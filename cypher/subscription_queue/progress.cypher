// How many feeds $user has listed, how many are dealt with, and the failures of each batch.
MATCH (queued:_Addition {user: $user})
WITH queued ORDER BY queued.at, queued.place
RETURN count(*) AS total, count(CASE WHEN queued.done THEN 1 END) AS done,
       collect(queued.places) AS places, collect(queued.reasons) AS reasons
