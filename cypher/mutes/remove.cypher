// End the mutes of $user on these $targets: concepts' URIs, feeds' addresses, items' ids, or words.
MATCH (user:User {name: $user})-[mutes:MUTES|MUTES_STORY]->(muted)
WHERE CASE WHEN muted:Item THEN muted.id ELSE coalesce(muted._same_as, muted.uri, muted.url, muted.text) END IN $targets
SET user._revision = randomUUID()
DELETE mutes
