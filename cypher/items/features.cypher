// What the signals know of the items with these $ids.
UNWIND $ids AS id
MATCH (item:Item {id: id})
WITH {
  // include features
  id: id
} AS found
RETURN collect(found.features) AS features
