// Give an $alert of $user to a $target these $properties. A new one starts with the items that come from now on.
MATCH (graph:Graphrec {id: 1})
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
MERGE (user)-[:HAS_TARGET]->(target:Target {name: $target})
MERGE (user)-[alert:ALERTS {id: $alert}]->(target)
ON CREATE SET alert.since = datetime(), alert._serial = graph.serial
// A new hour must not make a briefing due that was never asked for, nor the same one put off a briefing that is due.
SET alert.checked = CASE
  WHEN alert.hour = $properties.hour AND alert.zone = $properties.zone THEN alert.checked
  ELSE datetime()
END
SET alert += $properties
