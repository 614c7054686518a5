// Give $user an edge of the type $mark to $item, unless that is null, in place of those that lead to the ids $replaced.
// To follow a story and to mute it exclude each other.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
CALL (user) {
  MATCH (user)-[old:FOLLOWS_STORY|MUTES_STORY|SPLIT]->(item)
  WHERE item.id IN $replaced + coalesce($item, []) AND (type(old) = 'SPLIT') = ($mark = 'SPLIT')
  DELETE old
}
MATCH (item:Item {id: $item})
CREATE (user)-[:$($mark) {at: datetime()}]->(item)
