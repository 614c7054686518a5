// The users who have a feed of copies, whose address begins with $prefix, and subscribe to one of the feeds at $urls.
MATCH (copies:Feed)<-[:SUBSCRIBES]-(user:User)
WHERE copies.url STARTS WITH $prefix AND EXISTS { (user)-[:SUBSCRIBES]->(feed:Feed) WHERE feed.url IN $urls }
RETURN user.name AS name
