// Concepts are about to go. A rule that names one by its URI names its successor in $successors instead, or else its label.
MATCH (user:User)-[:HAS_RULE]->(rule)
UNWIND split(rule.expression, '"') AS uri
WITH DISTINCT user, rule, uri WHERE uri IN keys($successors)
MATCH (concept:Concept {uri: uri})
WITH user, rule, collect([
  'about:"' + uri + '"', coalesce('about:"' + $successors[uri] + '"', '"' + replace(concept.label, '"', '') + '"')
]) AS pairs
SET user._revision = randomUUID(),
    rule.expression = reduce(text = rule.expression, pair IN pairs | replace(text, pair[0], pair[1]))
