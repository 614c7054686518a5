// The reports of these $stories that $user may see and has neither muted nor split off, earliest first.
UNWIND $stories AS story
MATCH (:Story {id: story})<-[:REPORTS]-(item:Item)
WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
// include permitted
// include muted
WITH story, item ORDER BY item._time, item.id
WITH *, head([(item)-[:FROM]->()<-[share:SUBSCRIBES]-(:User {name: $user}) | nullIf(share.title, share.address)]) AS renamed
RETURN collect([story, item.id, coalesce(item.title, ''), coalesce(renamed, item.source), item.url]) AS reports
