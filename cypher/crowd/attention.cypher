// For each of the items $ids that at least $few users besides $user met in the last $span seconds: its opens and its showings,
// each halved for every $half_life seconds before $now. For each of the $stories: the number of its sources that $user
// may see, and when the latest of them reported it.
// include crowded
RETURN
  COLLECT {
    UNWIND $ids AS id
    MATCH (:Item {id: id})<-[event:OPENED|SKIPPED]-(reader)
    WHERE crowded OR reader.admin IS NULL
    WITH id, reader, event, $now - event.at.epochSeconds AS age
    WHERE age <= $span
    WITH id, reader, event, CASE WHEN age > 0 THEN 0.5 ^ (age / $half_life) ELSE 1.0 END AS weight
    WITH id, count(DISTINCT nullIf(reader.name, $user)) AS readers,
         sum(CASE WHEN event:OPENED THEN weight END) AS opens, sum(weight) AS showings
    WHERE readers >= $few
    RETURN [id, opens, showings]
  } AS reading,
  COLLECT {
    UNWIND $stories AS story
    MATCH (:Story {id: story})<-[:REPORTS]-(item:Item)
    // include visible
    WITH story, count(DISTINCT coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url]))) AS sources,
         max(item._time) AS latest
    RETURN [story, sources, latest.epochSeconds]
  } AS coverage
