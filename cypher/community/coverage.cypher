// For each of the $stories: the number of its sources that $user may see, and when the latest of them reported it.
UNWIND $stories AS story
MATCH (:Story {id: story})<-[:REPORTS]-(item:Item)
WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
// include visible
WITH story, count(DISTINCT coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url]))) AS sources,
     max(item._time) AS latest
RETURN collect([story, sources, latest.epochSeconds]) AS coverage
