// Every node as [key, labels], if $nodes, or else every relationship as [start, type, end]; each with its properties.
// Times and points are written as {type, values}, since drivers round some of them. What is derived is left out.
CALL () {
  UNWIND CASE WHEN $nodes THEN [1] END AS wanted
  CALL () {
    MATCH (node)
    WHERE NOT node:Graphrec|Crowd|_Staged|_Transient
    RETURN [elementId(node), labels(node)] AS place, properties(node) AS stored
  }
  RETURN place, stored
  UNION ALL
  UNWIND CASE WHEN NOT $nodes THEN [1] END AS wanted
  CALL () {
    MATCH (start)-[relationship]->(end)
    WHERE NOT start:_Staged
    RETURN [elementId(start), type(relationship), elementId(end)] AS place, properties(relationship) AS stored
  }
  RETURN place, stored
}
RETURN place, [key IN keys(stored) | [key, CASE
  WHEN head([] + stored[key]) IS :: STRING | INTEGER | FLOAT | BOOLEAN THEN stored[key]
  ELSE {type: replace(valueType(stored[key]), ' NOT NULL', ''), values: [one IN [] + stored[key] | CASE
    WHEN one IS NOT :: POINT THEN toString(one)
    WHEN one.crs ENDS WITH '3d' THEN {srid: one.srid, x: one.x, y: one.y, z: one.z}
    ELSE {srid: one.srid, x: one.x, y: one.y}
  END]}
END]] AS properties
