// Store the $searches of $user, each {query, at}. Of two for the same words, the later stands.
MATCH (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
UNWIND $searches AS row
MERGE (phrase:Phrase {text: row.query})
MERGE (user)-[searched:SEARCHED]->(phrase)
SET searched.at = CASE WHEN searched.at > row.at THEN searched.at ELSE row.at END
