// The items that pass the filters in $only, each of which may be null: `sources` are names or feeds' addresses,
// and `since` and `until` are times. `shown` has ids as keys, and bars their stories too.
// `nodes` has a bit for each node's number, as in muted.cypher.
MATCH (item:Item)
// begin filtered
WITH *
WHERE CASE
  WHEN (coalesce($only.nodes[id(item) / 8], $only.nodes[-1]) + 256) / [1, 2, 4, 8, 16, 32, 64, 128][id(item) % 8] % 2 = 0
    THEN false
  WHEN $only.since IS NOT NULL AND NOT coalesce(item.published.epochMillis >= $only.since.epochMillis, false) THEN false
  WHEN $only.until IS NOT NULL AND NOT coalesce(item.published.epochMillis <= $only.until.epochMillis, false) THEN false
  WHEN $only.sources IS NOT NULL
       AND none(name IN [coalesce(item.source, '')] + [(item)-[:FROM]->(source) | source.url] WHERE name IN $only.sources) THEN false
  WHEN $only.shown IS NULL THEN true
  WHEN $only.shown[item.id] IS NOT NULL THEN false
  WHEN COUNT { (item)-[:REPORTS]->() } = 0 THEN true
  ELSE NOT EXISTS {
    MATCH (item)-[:REPORTS]->()<-[:REPORTS]-(twin)
    WHERE $only.shown[twin.id] IS NOT NULL
      AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) } AND NOT EXISTS { (twin)<-[:SPLIT]-(:User {name: $user}) }
  }
END
// end filtered
RETURN item.id AS id, item.title AS title
