// $user follows the concept $uri, or $text when that is null, with $weight from -1 to 1.
// $text is an expression if $is_filter, and otherwise plain words.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
CALL () {
  MATCH (interest:Concept {uri: $uri})
  RETURN interest
  UNION
  UNWIND CASE WHEN $uri IS NULL THEN [$text] END AS text
  MERGE (interest:Phrase {text: text})
  RETURN interest
}
// The same interest may have been stored before its words named a concept, or under an equivalent concept.
FOREACH (old IN [(user)-[old:FOLLOWS]->(same) WHERE toLower(same.text) = toLower($text) OR same._same_as = $uri | old] |
  DELETE old)
MERGE (user)-[follows:FOLLOWS]->(interest)
SET follows.weight = $weight, follows.learned = false, follows.is_filter = nullIf($is_filter, false),
    follows._embedding = $embedding
