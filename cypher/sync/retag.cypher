// Replace the tag $tag of $user with $new on all their items, or remove it if that is null.
MATCH (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
MATCH (user)-[old:TAGGED {tag: $tag}]->(item)
WITH user, item, old, old.at AS at
DELETE old
WITH user, item, at WHERE $new IS NOT NULL
MERGE (user)-[tagged:TAGGED {tag: $new}]->(item)
ON CREATE SET tagged.at = at
