// For each of the $stories: the number of its sources that $user may see, and when the latest of them reported it.
WITH COLLECT { UNWIND $stories AS id MATCH (story:Story {id: id}) RETURN story } AS stories
// begin coverage
UNWIND stories AS story
MATCH (story)<-[:REPORTS]-(item:Item)
WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
// include permitted
WITH story, count(DISTINCT coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url]))) AS sources,
     max(item._time) AS latest
RETURN collect([story.id, sources, latest.epochSeconds]) AS coverage
// end coverage
