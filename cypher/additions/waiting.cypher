// The next $limit feeds that $user is to subscribe to. There are none once the user has been removed.
MATCH (:User {name: $user}), (addition:_Addition {user: $user, done: false})
RETURN addition.id AS id, addition.url AS url, addition.sealed AS sealed, addition.title AS title,
       addition.section AS section
ORDER BY addition.at, addition.place
LIMIT $limit
