// The items that $user may be shown: the $newest newest among the latest $scanned, and the first $limit of each of the
// $shortlists, with their places. Each has numbered `nodes`, or `ids`. The rest is there to save trips.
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
  UNWIND $shortlists AS shortlist
  CALL (shortlist) {
    CALL (shortlist) {
      UNWIND range(0, size(shortlist.nodes) - 1) AS place
      MATCH (item:Item)
      WHERE id(item) = shortlist.nodes[place]
      RETURN item, place
      UNION ALL
      UNWIND range(0, size(shortlist.ids) - 1) AS place
      MATCH (item:Item {id: shortlist.ids[place]})
      RETURN item, place
    }
    // include visible
    // include muted
    // include filtered
    // include unread
    WITH item, place LIMIT $limit
    RETURN collect([item.id, item._revision, place]) AS refs, collect(item) AS items,
           collect(CASE WHEN shortlist.cached IS NOT NULL AND NOT coalesce(shortlist.cached[place], false) THEN item END) AS uncached
  }
  RETURN collect(refs) AS shortlists, reduce(joined = [], some IN collect(items) | joined + some) AS chosen,
         reduce(joined = [], some IN collect(uncached) | joined + some) AS uncached
}
// The features of the items that a shortlist's `cached`, which has a truth value for each place, does not vouch for.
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
// With $opens, how often all these items were opened. With $coverage, how widely the shortlists' stories are covered.
WITH *, CASE WHEN $opens THEN new + chosen ELSE [] END AS items,
     CASE WHEN $coverage THEN COLLECT { UNWIND chosen AS item MATCH (item)-[:REPORTS]->(story) RETURN DISTINCT story } ELSE [] END AS stories
CALL (items) {
  // include community/opens
}
CALL (stories) {
  // include community/coverage
}
RETURN newest, shortlists, features, confirmed, opens, coverage
