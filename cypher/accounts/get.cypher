// The account of $user, with the encrypted hash of its password.
MATCH (user:User {name: $user})
WHERE user.admin IS NOT NULL
RETURN user.name AS name, user.admin AS admin, user._stamp AS stamp, user._password AS password
