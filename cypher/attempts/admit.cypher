// Count an attempt by $client at the password of $name, for $seconds, unless one of the $limits is reached.
// Then it gives the seconds to wait. $id makes this safe to repeat.
// include mutex
WITH datetime.realtime() AS now
WITH now, COLLECT {
  MATCH (made:_Attempt) WHERE (made.client = $client OR made.name = $name) AND made.expires > now AND made.id <> $id
  RETURN made ORDER BY made.expires DESC
} AS recent
WITH now, [made IN recent WHERE made.name = $name] AS at_name, [made IN recent WHERE made.client = $client] AS by_client
WITH now, at_name, [made IN at_name WHERE made.client = $client] AS own,
     CASE WHEN size(by_client) < $limits.spraying THEN $limits.per_client ELSE $limits.per_sprayer END AS allowed
WITH now, coalesce(own[allowed - 1], at_name[$limits.per_name - 1]).expires AS barred
CALL (now, barred) {
  WITH * WHERE barred IS NULL
  MERGE (attempt:_Attempt:_Transient {client: $client, name: $name, id: $id})
  SET attempt.expires = now + duration({seconds: $seconds})
}
RETURN barred.epochSeconds - now.epochSeconds AS wait
