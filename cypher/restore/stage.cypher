// Create $nodes without their labels, so that nothing else sees them yet, and $relationships between such nodes.
// The token $batch keeps a retried write from doing it twice.
MATCH (graph:Graphrec {id: 1})
WHERE coalesce(graph._batch, '') <> $batch
SET graph._batch = $batch
WITH graph
CALL () {
  UNWIND $nodes AS row
  CREATE (node:_Staged {_staged_key: row.place[0], _staged_labels: row.place[1]})
  SET node += row.plain
  RETURN node AS entity, row.typed AS typed
  UNION ALL
  UNWIND $relationships AS row
  MATCH (start:_Staged {_staged_key: row.place[0]})
  MATCH (end:_Staged {_staged_key: row.place[2]})
  CREATE (start)-[relationship:$(row.place[1])]->(end)
  SET relationship = row.plain
  RETURN relationship AS entity, row.typed AS typed
}
UNWIND typed AS property
WITH entity, property, [one IN property.values | CASE replace(replace(property.type, 'LIST<', ''), '>', '')
  WHEN 'ZONED DATETIME' THEN datetime(one)
  WHEN 'LOCAL DATETIME' THEN localdatetime(one)
  WHEN 'DATE' THEN date(one)
  WHEN 'ZONED TIME' THEN time(one)
  WHEN 'LOCAL TIME' THEN localtime(one)
  WHEN 'DURATION' THEN duration(one)
  WHEN 'POINT' THEN point(one)
END] AS values
SET entity[property.key] = CASE WHEN property.type STARTS WITH 'LIST' THEN values ELSE values[0] END
