// For each of the items $ids that at least $few users besides $user met in the last $span seconds: its opens and its
// impressions, each halved for every $half_life seconds before $now.
WITH COLLECT { UNWIND $ids AS id MATCH (item:Item {id: id}) RETURN item } AS items
// begin opens
// include anonymous
WITH * WHERE anonymous OR EXISTS { (imported:User) WHERE imported.admin IS NULL }
UNWIND items AS item
WITH DISTINCT anonymous, item
MATCH (item)<-[event:OPENED|SKIPPED]-(reader)
WHERE anonymous OR reader.admin IS NULL
WITH item, reader, event, $now - event.at.epochSeconds AS age
WHERE age <= $span
WITH item, reader, event, CASE WHEN age > 0 THEN 0.5 ^ (age / $half_life) ELSE 1.0 END AS weight
WITH item, count(DISTINCT nullIf(reader.name, $user)) AS readers,
     sum(CASE WHEN event:OPENED THEN weight END) AS opens, sum(weight) AS impressions
WHERE readers >= $few
RETURN collect([item.id, opens, impressions]) AS opens
// end opens
