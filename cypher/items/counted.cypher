// How many of the numbered $nodes $user may be shown, and the newest $limit of them.
// include numbered
// include muted
// include visible
// include filtered
WITH item ORDER BY item._time DESC, item.id
RETURN count(*) AS count, collect([item.id, item._revision])[..$limit] AS items
