// Count an attempt by $client at the password of $name, for $seconds, unless either has reached its limit.
// Then it gives the seconds to wait. $id makes this safe to repeat.
// include turn
WITH datetime.realtime() AS now
WITH now,
     COLLECT { MATCH (made:_Attempt {client: $client}) WHERE made.expires > now AND made.id <> $id
               RETURN made.expires ORDER BY made.expires DESC }[$per_client - 1] AS for_client,
     COLLECT { MATCH (made:_Attempt {name: $name}) WHERE made.expires > now AND made.id <> $id
               RETURN made.expires ORDER BY made.expires DESC }[$per_name - 1] AS for_name
WITH now, coalesce(for_client, for_name) AS barred
CALL (now, barred) {
  WITH * WHERE barred IS NULL
  MERGE (attempt:_Attempt:_Transient {client: $client, name: $name, id: $id})
  SET attempt.expires = now + duration({seconds: $seconds})
}
RETURN barred.epochSeconds - now.epochSeconds AS wait
