// The last $limit items that $user has $liked, or else has not, about any of the concepts with these element $ids.
// A concept that they follow needs no such evidence.
MATCH (user:User {name: $user})-[mark:OPENED|SKIPPED|RATED]->(item)-[:ABOUT]->(concept)
WHERE elementId(concept) IN $ids AND mark.cleared IS NULL AND NOT EXISTS { (user)-[:FOLLOWS]->(concept) }
  AND $liked = coalesce(head([(item)<-[rated:RATED]-(user) | rated.rating > 5.5]), type(mark) = 'OPENED')
WITH item, max(mark.at) AS at ORDER BY at DESC LIMIT $limit
RETURN collect(elementId(item)) AS ids
