// What differs for $user in the items with these $ids.
UNWIND $ids AS id
MATCH (item:Item {id: id})
WITH {
  // include own
  id: id
} AS found
WHERE found.own IS NOT NULL
RETURN collect([found.id, found.own]) AS items
