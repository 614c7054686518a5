// Let $user log in. A user who has only been written to keeps their data.
// No row means that an account has this name, in any case.
// include mutex
WITH mutex
WHERE NOT EXISTS { (taken:User WHERE taken.admin IS NOT NULL AND toLower(taken.name) = toLower($user)) }
MERGE (user:User {name: $user})
SET user._revision = randomUUID(), user.admin = $admin, user._password = $password, user._stamp = randomUUID()
RETURN user.name AS name, user.admin AS admin, user._stamp AS stamp
