// Which kinds of node bear the label Changed, or have work left from when they did.
CALL () {
  MATCH (node:Changed)
  RETURN count(CASE WHEN node:Concept THEN 1 END) AS concepts, count(CASE WHEN node:User THEN 1 END) AS users,
         count(CASE WHEN node:Item THEN 1 END) AS items
}
RETURN concepts > 0 OR EXISTS { (:_Adopting) } AS concepts, users > 0 AS users,
       items > 0 OR EXISTS { (:_Unclustered) } AS items
