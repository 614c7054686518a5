// End the subscriptions of $user that $url names, and return all that resubscribe.cypher needs. Items and feedback stay.
MATCH (user:User {name: $user})-[subscription:SUBSCRIBES]->(feed:Feed)
// include subscription
WITH user, subscription, feed, properties(subscription) AS was, feed._login AS login, coalesce(subscription._gaps, []) AS gaps
SET user._revision = randomUUID()
DELETE subscription
// It remembers which items the user had, and lets the feed go when the user does.
MERGE (user)-[ended:UNSUBSCRIBED]->(feed)
SET ended = was {.title, .full_text, ._full_text_since, _id: randomUUID(), _gaps: gaps + [timestamp()][size(gaps) % 2..]}
// A login that is not public is one user's.
SET feed._login = CASE WHEN feed.public THEN login END
RETURN ended._id AS id, was {.*, since: toString(was.since), checked: toString(was.checked)} AS subscription, login
