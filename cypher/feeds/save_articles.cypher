// The pages of these $ids were asked for. Those in $again may answer another time. $articles maps ids to what was found.
// An article is kept on the edge from the item to its feed, since the item is shared with those who did not ask for it.
UNWIND $ids AS id
MATCH (item:Item {id: id})-[entry:FROM]->(feed:Feed {url: $url})
WITH feed, entry, id, item._fingerprint[3] AS version, $articles[id] AS article
// A page that is read again, for another subscriber or after an upgrade, must not cut what is there: a paywall may have come.
WITH *, coalesce(entry._full_text = version, true) AND 0.9 * size(entry._content) > size(article._content) AS shorter
SET entry += CASE WHEN article IS NULL OR shorter THEN {} ELSE article END,
    entry._fetched = CASE WHEN article IS NULL THEN entry._fetched ELSE timestamp() END,
    entry += CASE
      WHEN id IN $again THEN {_failures: coalesce(entry._failures, 0) + 1} ELSE {_full_text: version, _asked: timestamp()}
    END
WITH DISTINCT feed
MATCH (feed)<-[:SUBSCRIBES {full_text: true}]-(user)
SET user._revision = randomUUID(), user._articles = randomUUID()
