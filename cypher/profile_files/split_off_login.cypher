// Rename $user to $discarded, ready for removal. Their login and its tokens pass to a new user of the old name.
MATCH (old:User {name: $user})
SET old.name = $discarded
FOREACH (transient IN COLLECT { MATCH (kept:_Keepsake {user: $user}) RETURN kept } | SET transient.user = $discarded)
WITH old, old {.admin, ._password, ._stamp} AS login
REMOVE old.admin
WITH old, login WHERE login.admin IS NOT NULL
CREATE (user:User {name: $user, _revision: randomUUID()})
SET user += login
FOREACH (token IN [(old)-[:HAS_TOKEN]->(token) | token] | CREATE (user)-[:HAS_TOKEN]->(token))
