// Give $user a $token, which holds the hash of its secret, unless they have one from the same $request. Give that one's id.
// No row means that they have no account with this $stamp. Writing to the user makes simultaneous requests take turns.
MATCH (user:User {name: $user})
SET user._lock = true
REMOVE user._lock
WITH user WHERE user._stamp = $stamp
MERGE (user)-[:HAS_TOKEN]->(token:Token {_request: $request})
ON CREATE SET token += $token
RETURN token.id AS id
