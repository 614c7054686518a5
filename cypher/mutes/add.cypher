// $user mutes the $kind of thing (concept, feed or words) that $target names, until $until unless that is null.
// $words is what the user typed, and $expression selects the items that have those words.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
CALL () {
  MATCH (muted:Concept {uri: $target}) WHERE $kind = 'concept'
  RETURN muted
  UNION
  MATCH (muted:Feed {url: $target}) WHERE $kind = 'feed'
  RETURN muted
  UNION
  UNWIND CASE WHEN $kind = 'words' THEN [$target] END AS text
  MERGE (muted:Phrase {text: text})
  RETURN muted
}
MERGE (user)-[mutes:MUTES]->(muted)
SET mutes.until = $until, mutes.words = $words, mutes.expression = $expression
