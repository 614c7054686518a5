// Delete the $added edges of $user and put back the $removed ones, both as undo/edges gave them.
// Whatever stands in the place of either goes, so this is safe to repeat. An edge whose target is gone is `lost`.
MATCH (user:User {name: $user})
SET user._revision = randomUUID()
WITH user, $added + $removed AS rows
UNWIND range(0, size(rows) - 1) AS position
WITH user, rows[position] AS row, position >= size($added) AS wanted
OPTIONAL CALL (row) {
  MATCH (target:Item {id: row.target.id}) RETURN target
  UNION
  MATCH (target:Concept {uri: row.target.uri}) RETURN target
  UNION
  MATCH (target:Feed {url: row.target.url}) RETURN target
  UNION
  UNWIND [text IN [row.target.text] WHERE text IS NOT NULL] AS text
  MERGE (target:Phrase {text: text}) RETURN target
}
CALL (user, row, target) {
  // A saved search is known by its name, and any other edge by its target and its tag.
  MATCH (user)-[edge:SAVED_SEARCH {name: row.properties.name}]->()
  DELETE edge
  UNION
  MATCH (user)-[edge:!SAVED_SEARCH]->(target)
  WHERE type(edge) = row.type AND coalesce(edge.tag, '') = coalesce(row.properties.tag, '')
  DELETE edge
}
WITH user, row, target WHERE wanted
CALL (user, row, target) {
  WITH * WHERE target IS NOT NULL
  CREATE (user)-[edge:$(row.type)]->(target)
  SET edge = row.properties
}
WITH row, target WHERE target IS NULL
RETURN count(*) AS lost
