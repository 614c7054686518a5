// The $limit stories that the most sources reported in the period of $only, each as the reports that $user may be shown,
// latest first.
MATCH (item:Item)
WHERE $only.since <= item._time <= $only.until AND COUNT { (item)-[:REPORTS]->() } > 0
// include visible
// include muted
// include filtered
// include unread
MATCH (item)-[:REPORTS]->(story)
WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
WITH story, item ORDER BY item._time DESC
WITH story, count(DISTINCT coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url]))) AS sources,
     collect([item.id, item._revision]) AS items, max([item._time, item.id]) AS latest
WHERE sources > 1
WITH items ORDER BY sources DESC, size(items) DESC, latest DESC LIMIT $limit
RETURN collect(items) AS stories
