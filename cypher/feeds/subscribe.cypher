// Subscribe $user to each of the $feeds, by its `url`, under its `section`. `address` is what they typed, before any redirect.
// `host` is the private host that an administrator typed, or null. The leave to fetch it ends with the subscription.
// The user gets items from the next reading on. Unless it is `checked`, they have not fetched the feed, perhaps for an `error`.
UNWIND range(0, size($feeds) - 1) AS position
WITH position, $feeds[position] AS asked
CALL (asked) {
  MATCH (feed:Feed {url: asked.url})
  MERGE (user:User {name: $user})
  SET user._revision = randomUUID()
  WITH user, feed, asked.checked OR coalesce(feed.public, false) AS checked
  // A feed that graphrec makes up has one reader. In an empty one, there is nothing to keep back.
  WITH *, asked.url STARTS WITH 'urn:' OR checked AND NOT EXISTS { (feed)<-[:FROM]-() } AS whole
  OPTIONAL MATCH (user)-[ended:UNSUBSCRIBED]->(feed)
  MERGE (user)-[subscription:SUBSCRIBES]->(feed)
  ON CREATE SET subscription._unchecked = CASE WHEN NOT checked THEN true END,
    subscription.title = coalesce(asked.title, CASE WHEN NOT checked THEN asked.address END),
    subscription._gaps = CASE WHEN NOT whole THEN coalesce(ended._gaps, [0]) END
  DELETE ended
  WITH subscription, checked, subscription.since IS NULL AS new, subscription.section AS before,
       subscription._unchecked IS NOT NULL AS unchecked
  SET subscription.since = coalesce(subscription.since, datetime()), subscription.section = coalesce(asked.section, before),
      subscription.title = CASE WHEN checked THEN nullIf(subscription.title, subscription.address) ELSE subscription.title END,
      subscription.address = asked.address, subscription._host = coalesce(asked.host, subscription._host),
      subscription += CASE
        WHEN checked THEN {_unchecked: null}
        WHEN unchecked AND asked.error IS NOT NULL THEN {error: asked.error, failures: 1, checked: datetime()}
        ELSE {}
      END
  RETURN CASE WHEN new THEN 'added' WHEN asked.section IS NULL OR asked.section = before THEN 'unchanged' ELSE 'updated' END AS outcome,
         new OR unchecked AS newcomer
}
RETURN outcome, newcomer ORDER BY position
