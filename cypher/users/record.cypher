// Store the clicks and skips of $user, keeping the latest of each on an item. One without a time happened $now.
UNWIND $events AS row
MATCH (item:Item {id: row.item})
// include visible
MERGE (user:User {name: $user})
SET user._revision = $revision
WITH user, item, row
CALL (user, item, row) {
  WITH * WHERE row.kind = 'click'
  MERGE (user)-[:READ]->(item)
  MERGE (user)-[event:OPENED]->(item)
  RETURN event
  UNION
  WITH * WHERE row.kind = 'skip'
  MERGE (user)-[event:SKIPPED]->(item)
  RETURN event
}
WITH row, event, CASE WHEN event.at IS NULL THEN 'added' WHEN row.time > event.at THEN 'updated' ELSE 'unchanged' END AS outcome
FOREACH (_ IN CASE WHEN outcome = 'unchanged' THEN [] ELSE [1] END | SET event.at = coalesce(row.time, $now), event.cleared = null)
RETURN collect([row.item, outcome]) AS outcomes
