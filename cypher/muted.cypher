// The items that $muted hides if $muted.showing is true, and the others if it is false. Its other fields may be null.
// $muted.nodes has a bit for each node's number, as store/node_sets.py packs them. It is set if a mute selects the item.
// Items that came after $muted.saved have no bit yet, so they wait for the next request.
// $muted.stories has the ids of items and of affairs as keys.
MATCH (item:Item)
// begin muted
WITH *
// CASE keeps the planner from following edges for a user who has no such mute.
WHERE $muted.showing = CASE
  WHEN $muted.stories IS NOT NULL AND ($muted.stories[item.id] IS NOT NULL
       OR $muted.stories[coalesce(item._affair, '')] IS NOT NULL
          AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }) THEN true
  WHEN $muted.nodes IS NULL THEN false
  WHEN (coalesce($muted.nodes[id(item) / 8], $muted.nodes[-1]) + 256) / [1, 2, 4, 8, 16, 32, 64, 128][id(item) % 8] % 2 = 1
    THEN true
  ELSE coalesce(item._seen.epochMillis > $muted.saved, false)
END
// end muted
RETURN item.id AS id, item.title AS title
