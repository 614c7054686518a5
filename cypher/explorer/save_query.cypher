// $user keeps $query under $name, in place of any other of that name. $parameters is JSON.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
MERGE (user)-[:HAS_QUERY]->(saved:SavedQuery {name: $name})
SET saved.query = $query, saved.parameters = $parameters
