// What is stored of each account's password.
MATCH (user:User)
WHERE user.admin IS NOT NULL AND user._password IS NOT NULL
RETURN user.name AS name, user._password AS password
