// $user keeps the search for $query under $name, in place of any other of that name. $options is JSON.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
FOREACH (old IN [(user)-[old:SAVED_SEARCH {name: $name}]->() | old] | DELETE old)
MERGE (phrase:Phrase {text: $query})
CREATE (user)-[:SAVED_SEARCH {name: $name, options: $options, is_expression: true}]->(phrase)
