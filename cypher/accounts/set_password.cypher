// Replace the encrypted hash of the password of $user, and end their tokens and sessions.
// The new stamp also ends any that a request under way, admitted under the old password, is about to make.
MATCH (user:User {name: $user})
WHERE user.admin IS NOT NULL
WITH user, user._stamp AS old
SET user._password = $password, user._stamp = randomUUID()
WITH user, old
CALL (user, old) {
  MATCH (user)-[:HAS_TOKEN]->(token:Token)
  DETACH DELETE token
}
CALL (old) {
  MATCH (session:_Session {_stamp: old})
  DELETE session
}
RETURN user.name AS name, user.admin AS admin, user._stamp AS stamp
