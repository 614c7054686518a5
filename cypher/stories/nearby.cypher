// The clustered items from around each of the $periods, which are [start, end] in seconds since 1970.
// Each looks back from its end to $reach seconds before its start, and $reach seconds ahead, at $back and $ahead items at most,
// so the cost does not depend on the size of the graph.
UNWIND $periods AS period
CALL (period) {
  MATCH (item:Item)
  WHERE datetime({epochSeconds: period[0] - $reach}) <= item._time < datetime({epochSeconds: period[1] + 1})
  RETURN item ORDER BY item._time DESC LIMIT $back
  UNION ALL
  MATCH (item:Item)
  WHERE datetime({epochSeconds: period[1] + 1}) <= item._time <= datetime({epochSeconds: period[1] + $reach})
  RETURN item ORDER BY item._time LIMIT $ahead
}
WITH DISTINCT item
WHERE item._embedding IS NOT NULL AND NOT item:_Unclustered
// include embedded
