// A page of the items that $user has an edge of the type $mark to (with $tag, if that is TAGGED), latest first.
MATCH (:User {name: $user})-[mark:SAVED|OPENED|TAGGED]->(item)
WHERE type(mark) = $mark AND ($tag IS NULL OR mark.tag = $tag)
WITH item, coalesce(mark.at, item._time) AS time ORDER BY time DESC, item.id
// include visible
// include between
RETURN collect([item.id, item._revision, toString(time)]) AS entries
