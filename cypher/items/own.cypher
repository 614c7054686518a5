// What differs for $user in the items with the ids in $owned.
UNWIND $owned AS id
MATCH (item:Item {id: id})
WITH {
  // include own
  id: id
} AS found
WHERE found.own IS NOT NULL
RETURN collect([found.id, found.own]) AS own
