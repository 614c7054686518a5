// What $user has done with each of the $ids that they may see, and the $limit concepts that it is most about.
OPTIONAL MATCH (user:User {name: $user})
UNWIND $ids AS id
MATCH (item:Item {id: id})
// include visible
OPTIONAL MATCH (user)-[mark]->(item)
WITH item, collect(type(mark)) AS marks, max(mark.rating) AS rating, collect(mark.tag) AS tags
RETURN collect([item.id, marks, rating, tags, EXISTS { (item)-[:FROM]->() }, COLLECT {
  MATCH (item)-[about:ABOUT]->(concept)
  RETURN [concept.uri, concept.label] ORDER BY about.corrected IS NULL, about.weight DESC, concept.label LIMIT $limit
}]) AS states
