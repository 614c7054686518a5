// Record how asking each feed went: $outcomes pairs an address with the properties to set.
// Subscribers who wait for a reading are told of a failure, unless it is among the $privileged and they have no part in that.
UNWIND $outcomes AS outcome
MATCH (feed:Feed {url: outcome[0]})
SET feed += outcome[1], feed.checked = datetime()
WITH feed WHERE feed.error IS NOT NULL
MATCH (feed)<-[waiting:SUBSCRIBES]-()
WHERE size(waiting._gaps) % 2 = 1 AND NOT coalesce(waiting.paused, false)
  AND (waiting._unchecked IS NULL OR NOT feed.url IN $privileged)
SET waiting += feed {.error, .gone, .checked, failures: coalesce(waiting.failures, 0) + 1}
