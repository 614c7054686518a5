// $user starts a group called $name, as its only member. If it exists, nobody joins it this way.
MERGE (user:User {name: $user})
MERGE (group:Group {id: $group})
SET group.name = $name
WITH user, group
WHERE NOT EXISTS { (group)<-[:MEMBER_OF]-() }
MERGE (user)-[:MEMBER_OF]->(group)
