// Give $user a subscription to $new_url with the options of that to $url, and return its feed's address.
// If they have private items, these go along, to a feed at $own_url that nobody else finds.
// Reading apps go on knowing the feed by its first address, and the items by their first ids.
MATCH (user:User {name: $user})-[share:SUBSCRIBES]->(old:Feed {url: $url}), (graph:Graphrec {id: 1})
SET user._revision = randomUUID(), graph.items = randomUUID()
WITH graph, user, share, old, EXISTS { (old)--(other:User) WHERE other <> user } AS shared, COLLECT {
  MATCH (old)<-[via:FROM]-(item:Private)
  WITH {
    // include arrival
    item: item, via: via
  } AS entry
  WHERE entry.arrival IS NOT NULL
  RETURN entry
} AS entries
MERGE (feed:Feed {url: CASE entries WHEN [] THEN $new_url ELSE $own_url END})
ON CREATE SET feed._unread = true
MERGE (user)-[subscription:SUBSCRIBES]->(feed)
SET subscription += share {.section, .priority, .full_text, ._full_text_since, title: nullIf(share.title, share.address)},
    subscription._first_url = coalesce(share._first_url, old._first_url, $url),
    subscription._gaps = CASE entries WHEN [] THEN [0] END,
    feed._purged = CASE entries WHEN [] THEN feed._purged ELSE old._purged END
WITH *
CALL (user, old, feed) {
  MATCH (user)-[mutes:MUTES]->(old)
  MERGE (user)-[again:MUTES]->(feed)
  SET again = properties(mutes)
  DELETE mutes
}
CALL (graph, feed, entries, shared) {
  UNWIND CASE WHEN shared THEN [] ELSE entries END AS entry
  WITH entry.item AS item, entry.via AS via
  CREATE (item)-[moved:FROM]->(feed)
  // What processes have cached names feeds by address.
  SET moved = properties(via), item._revision = CASE WHEN item:Changed THEN item._revision ELSE graph.items END
  DELETE via
}
// The new address must not rewrite what others read, so their items are copied.
CALL (graph, user, feed, entries, shared) {
  UNWIND CASE WHEN shared THEN entries ELSE [] END AS entry
  WITH entry.item AS item, entry.via AS via, datetime({epochMillis: entry.arrival}) AS seen
  WITH *, CASE item._time WHEN item._seen THEN seen ELSE item._time END AS time
  CREATE (copy:Item:Private:Changed)-[moved:FROM]->(feed)
  SET moved = properties(via), copy = item {
    .*, id: left(replace(randomUUID(), '-', ''), 16), published: time, _time: time, _seen: seen, _revision: graph.items,
    _serial: null, _embedding: null, _first_id: coalesce(item._first_id, item.id)
  }
  WITH item, copy
  MATCH (item)<-[mark]-(user)
  CREATE (user)-[again:$(type(mark))]->(copy)
  SET again = properties(mark)
  DELETE mark
}
RETURN feed.url AS url
