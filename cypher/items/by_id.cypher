// The items with these $ids, whole. Callers pass only ids that a query with the visibility rule gave them, or import them.
UNWIND $ids AS id
MATCH (item:Item {id: id})
WITH {
  // include card
  id: id
} AS found
RETURN collect(found.card) AS cards
