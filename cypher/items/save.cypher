// Store $items, each paired with the address of its feed or with null. New text is labelled Changed until it is annotated.
MATCH (graph:Graphrec {id: 1})
SET graph.items = randomUUID()
// Read after the wait for the lock, or items would seem to have come before pages that did not show them.
WITH graph, datetime.realtime() AS now
SET graph.saved = CASE WHEN graph.saved > now.epochMillis THEN graph.saved ELSE now.epochMillis END
WITH graph, now
UNWIND $items AS pair
WITH graph, now, pair[0] AS row, pair[1] AS url
OPTIONAL MATCH (feed:Feed {url: url})
// The entries of a feed that has gone meanwhile would be public.
WITH * WHERE url IS NULL OR feed IS NOT NULL
MERGE (item:Item {id: row.id})
ON CREATE SET item._seen = now
FOREACH (_ IN CASE WHEN item._text = row._text THEN [] ELSE [1] END | SET item:Changed REMOVE item._embedding)
SET item += row, item._revision = graph.items, item._time = coalesce(row.published, item._seen)
WITH item, feed
WHERE feed IS NOT NULL
// An entry without a usable date is dated once, when first seen.
SET item.published = item._time
MERGE (item)-[:FROM]->(feed)
FOREACH (_ IN CASE WHEN feed.public THEN [] ELSE [1] END | SET item:Private)
