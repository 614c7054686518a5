// Every user's key and name.
MATCH (user:User)
RETURN elementId(user) AS key, user.name AS name
ORDER BY name
