// The concepts that each user follows, the items rated and saved, and the latest $limit opened. For fitting only.
// include anonymous
MATCH (user:User)
WHERE anonymous OR user.admin IS NULL
WITH user ORDER BY user.name
RETURN
  user.name AS name,
  [(user)-[follows:FOLLOWS]->(concept:Concept) | [coalesce(concept._same_as, concept.uri), follows.weight]] AS follows,
  [(user)-[rated:RATED]->(item) | [item.id, rated.rating]] AS ratings,
  [(user)-[:SAVED]->(item) | item.id] AS saved,
  COLLECT {
    MATCH (user)-[opened:OPENED]->(item)
    WHERE opened.cleared IS NULL
    RETURN item.id ORDER BY opened.at DESC, item.id LIMIT $limit
  } AS opened
