// The next $limit feeds that $user is to subscribe to. There are none once the user has been removed.
MATCH (:User {name: $user}), (queued:_Addition {user: $user, done: false})
RETURN queued.id AS id, queued.url AS url, queued.sealed AS sealed, queued.title AS title,
       queued.section AS section
ORDER BY queued.at, queued.place
LIMIT $limit
