// How many feeds $user has listed, how many are dealt with, and the failures of each batch.
MATCH (addition:_Addition {user: $user})
WITH addition ORDER BY addition.at, addition.place
RETURN count(*) AS total, count(CASE WHEN addition.done THEN 1 END) AS done,
       collect(addition.places) AS places, collect(addition.reasons) AS reasons
