// The items that an $alert of $user has yet to look at, up to the number $serial and published since $oldest.
// Whether the user may see them is left to the caller.
MATCH (user:User {name: $user})-[alert:ALERTS {id: $alert}]->(target)
MATCH (item:Item)
USING INDEX item:Item(_serial)
WHERE item._serial > alert._serial AND item._serial <= $serial AND NOT item:Changed
  // An item that is annotated again gets a new number.
  AND item._seen >= alert.since AND item._time >= $oldest
  // What came between a backup and its restore may have been sent already.
  AND coalesce(item._time >= alert._restored, true)
  // A backlog is what a feed lists when it is first read, or when the user starts or resumes reading it.
  AND NOT EXISTS { (item)-[:FROM]->(feed) WHERE feed._unread OR item._seen.epochMillis <= feed._first_read }
  AND (NOT item:Private OR EXISTS {
    MATCH (item)-[via:FROM]->()<-[share:SUBSCRIBES]-(user)
    WHERE item._seen.epochMillis = {
      // include arrival
      id: item.id
    }.arrival
  })
  AND NOT EXISTS { (item)<-[:SENT]-(target) }
  AND NOT EXISTS { (item)-[:REPORTS]->()<-[:REPORTS]-()<-[:SENT]-(target) }
RETURN collect(item.id) AS ids
