// The items that $user may be shown: the $newest newest among the latest $scanned, and the first $limit of each of the
// $pools, with their places. A pool has numbered `nodes`, or `ids`. The other parameters ask for more, to save trips.
CALL () {
  MATCH (item:Item)
  WHERE item._time IS NOT NULL
  WITH item ORDER BY item._time DESC LIMIT $scanned
  // include visible
  // include muted
  // include filtered
  // include unread
  WITH item LIMIT $newest
  RETURN collect([item.id, item._revision]) AS newest, collect(item) AS new
}
CALL () {
  UNWIND $pools AS pool
  CALL (pool) {
    CALL (pool) {
      UNWIND range(0, size(pool.nodes) - 1) AS place
      MATCH (item:Item)
      WHERE id(item) = pool.nodes[place]
      RETURN item, place
      UNION ALL
      UNWIND range(0, size(pool.ids) - 1) AS place
      MATCH (item:Item {id: pool.ids[place]})
      RETURN item, place
    }
    // include visible
    // include muted
    // include filtered
    // include unread
    WITH item, place LIMIT $limit
    RETURN collect([item.id, item._revision, place]) AS refs, collect(item) AS items,
           collect(CASE WHEN pool.cached IS NOT NULL AND NOT coalesce(pool.cached[place], false) THEN item END) AS uncached
  }
  RETURN collect(refs) AS pools, reduce(joined = [], some IN collect(items) | joined + some) AS chosen,
         reduce(joined = [], some IN collect(uncached) | joined + some) AS uncached
}
// The features of the items that a pool's `cached`, which has a truth value for each place, does not vouch for.
CALL (uncached) {
  UNWIND uncached AS item
  WITH item, {
    // include features
    id: item.id
  } AS found
  RETURN collect([item._revision, found.features]) AS features
}
// Whether $user may see each of the numbered nodes in $assumed.
CALL () {
  UNWIND $assumed AS node
  MATCH (item:Item)
  WHERE id(item) = node
  // include permitted
  RETURN count(*) = size($assumed) AS confirmed
}
WITH *, CASE WHEN $half_life = 0 THEN [] ELSE new + chosen END AS items,
     CASE WHEN $coverage THEN COLLECT { UNWIND chosen AS item MATCH (item)-[:REPORTS]->(story) RETURN DISTINCT story } ELSE [] END AS stories
CALL (items) {
  // include community/opens
}
CALL (stories) {
  // include community/coverage
}
RETURN newest, pools, features, confirmed, opens, coverage
