// Finish these $updates. The entries of the feed at an update's `url` are stored as the items with its `ids`. Set the feed's
// `properties`, note when the latest items appeared, and forget the purged ones in `forgotten`.
// Subscribers who were waiting get its items, but a `privileged` update only serves those who have fetched the feed.
UNWIND $updates AS update
MATCH (feed:Feed {url: update.url})
SET feed += update.properties
WITH feed, update, timestamp() AS now
// Alerts leave out the backlog that a feed's first reading brings.
FOREACH (_ IN CASE WHEN feed._unread THEN [1] ELSE [] END | SET feed._first_read = now REMOVE feed._unread)
WITH *
CALL (feed, update, now) {
  MATCH (feed)<-[waiting:SUBSCRIBES]-(user)
  WHERE size(waiting._gaps) % 2 = 1 AND NOT coalesce(waiting.paused, false)
    AND (waiting._unchecked IS NULL OR NOT update.privileged)
  SET user._revision = randomUUID(), waiting._gaps = waiting._gaps + now, waiting.title = nullIf(waiting.title, waiting.address)
  REMOVE waiting._unchecked, waiting.site, waiting.error, waiting.failures, waiting.gone, waiting.checked
}
CALL (feed, update, now) {
  UNWIND update.ids AS id
  MATCH (item:Item {id: id})
  // Naming the feed here would have Neo4j walk all its entries for each item.
  CALL (item, now) {
    MATCH (item)-[entry:FROM]->()
    SET entry._listed = now
  }
  RETURN collect(item._time.epochSeconds) AS listed, collect(CASE WHEN feed.public AND item:Private THEN item END) AS published
}
CALL (published) {
  MATCH (graph:Graphrec {id: 1}) WHERE published <> []
  SET graph.items = randomUUID()
  FOREACH (item IN published | REMOVE item:Private)
}
WITH feed, update.forgotten AS forgotten, listed + [time IN coalesce(feed._recent, []) WHERE NOT time IN listed] AS times
SET feed._recent = COLLECT { UNWIND times AS time RETURN time ORDER BY time DESC LIMIT 10 }
FOREACH (_ IN forgotten[..1] | SET feed._purged = [entry IN feed._purged WHERE NOT entry IN forgotten])
RETURN feed.url AS url, feed._recent AS recent
