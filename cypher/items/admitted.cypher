// The first $limit of the numbered $nodes that are items which $user may be shown, each with its place in that list.
UNWIND range(0, size($nodes) - 1) AS place
MATCH (item:Item)
WHERE id(item) = $nodes[place]
// include visible
// include muted
// include filtered
// include unread
WITH item, place LIMIT $limit
RETURN collect([item.id, item._revision, place]) AS items
