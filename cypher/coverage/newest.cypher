// The newest $limit items about $concepts (see about.cypher) that $user may be shown. They lie in $period,
// which is its first and its last day since 1970, and are also about the URI $together unless that is null.
// include coverage/about
WITH item
WHERE $period[0] <= floor(item._time.epochSeconds / 86400.0) <= $period[1]
  AND CASE WHEN $together IS NULL THEN true ELSE $together IN [(item)-[:ABOUT]->(other) | other.uri] END
WITH item ORDER BY item._time DESC, item.id
// include visible
// include muted
WITH item LIMIT $limit
RETURN collect([item.id, id(item)]) AS items
