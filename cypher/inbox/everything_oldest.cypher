// As everything.cypher, but oldest first. It is a query of its own so that the index gives the order.
MATCH (item:Item)
WHERE datetime(coalesce($after[0], '0001-01-01')) <= item._time <= datetime($until)
WITH item, item._time AS time ORDER BY time, item.id
// include visible
// include muted
// include between
RETURN collect([item.id, item._revision, toString(time)]) AS entries
