// A $part of the graph: nodes as [key, labels] and relationships as [start, type, end], each with its properties.
// The parts are 'nodes', 'relationships' that start at no user, and 'users': those with these $keys, their relationships, and
// the nodes at their ends that may come and go with an edit, such as phrases and rules.
// Times and points are written as {type, values}, since drivers round some of them. What is derived is left out.
CALL () {
  CALL () {
    UNWIND CASE $part WHEN 'nodes' THEN [1] END AS wanted
    CALL () { MATCH (node) RETURN node }
    RETURN node
    UNION ALL
    UNWIND $keys AS key
    MATCH (user:User) WHERE elementId(user) = key
    UNWIND [user] + [(user)-->(end:!(User|Item|Concept)) | end] AS node
    RETURN node
  }
  WITH node WHERE NOT node:Graphrec|Crowd|_Staged|_Transient
  RETURN [elementId(node), labels(node)] AS place, properties(node) AS stored
  UNION ALL
  CALL () {
    UNWIND CASE $part WHEN 'relationships' THEN [1] END AS wanted
    CALL () { MATCH (start)-[relationship]->(end) WHERE NOT start:User|_Staged RETURN start, relationship, end }
    RETURN start, relationship, end
    UNION ALL
    UNWIND $keys AS key
    MATCH (start:User) WHERE elementId(start) = key
    MATCH (start)-[relationship]->(end)
    RETURN start, relationship, end
  }
  RETURN [elementId(start), type(relationship), elementId(end)] AS place, properties(relationship) AS stored
}
RETURN place, [key IN keys(stored) | [key, CASE
  WHEN head([] + stored[key]) IS :: STRING | INTEGER | FLOAT | BOOLEAN THEN stored[key]
  ELSE {type: replace(valueType(stored[key]), ' NOT NULL', ''), values: [one IN [] + stored[key] | CASE
    WHEN one IS NOT :: POINT THEN toString(one)
    WHEN one.crs ENDS WITH '3d' THEN {srid: one.srid, x: one.x, y: one.y, z: one.z}
    ELSE {srid: one.srid, x: one.x, y: one.y}
  END]}
END]] AS properties
