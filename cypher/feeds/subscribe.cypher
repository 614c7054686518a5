// Subscribe $user to the feed at $url, under $section. $address is what the user typed, before any redirect.
// $host is the private host that an administrator typed, or null. The leave to fetch it ends with the subscription.
// The user gets items from the next reading on. Unless $checked, they have not fetched the feed, perhaps for an $error.
MATCH (feed:Feed {url: $url})
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user, feed, $checked OR coalesce(feed.public, false) AS checked
// A feed that graphrec makes up has one reader. In an empty one, there is nothing to keep back.
WITH *, $url STARTS WITH 'urn:' OR checked AND NOT EXISTS { (feed)<-[:FROM]-() } AS whole
OPTIONAL MATCH (user)-[ended:UNSUBSCRIBED]->(feed)
MERGE (user)-[subscription:SUBSCRIBES]->(feed)
ON CREATE SET subscription._unchecked = CASE WHEN NOT checked THEN true END,
  subscription.title = coalesce($title, CASE WHEN NOT checked THEN $address END),
  subscription._gaps = CASE WHEN NOT whole THEN coalesce(ended._gaps, [0]) END
DELETE ended
WITH subscription, checked, subscription.since IS NULL AS new, subscription.section AS before,
     subscription._unchecked IS NOT NULL AS unchecked
SET subscription.since = coalesce(subscription.since, datetime()), subscription.section = coalesce($section, before),
    subscription.title = CASE WHEN checked THEN nullIf(subscription.title, subscription.address) ELSE subscription.title END,
    subscription.address = $address, subscription._host = coalesce($host, subscription._host),
    subscription += CASE
      WHEN checked THEN {_unchecked: null}
      WHEN unchecked AND $error IS NOT NULL THEN {error: $error, failures: 1, checked: datetime()}
      ELSE {}
    END
RETURN CASE WHEN new THEN 'added' WHEN $section IS NULL OR $section = before THEN 'unchanged' ELSE 'updated' END AS outcome,
       new OR unchecked AS newcomer
