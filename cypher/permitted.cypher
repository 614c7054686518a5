// The items that $user may see. What they opened, rated, saved or tagged outlasts a subscription.
MATCH (item:Item)
// begin permitted
WITH *
WHERE NOT item:Private OR EXISTS {
  MATCH (item)-[via:FROM]->()<-[share:SUBSCRIBES]-(:User {name: $user})
  WHERE share._gaps IS NULL OR {
    // include arrival
    id: item.id
  }.arrival IS NOT NULL
} OR EXISTS { (item)<-[:OPENED|RATED|SAVED|TAGGED]-(:User {name: $user}) }
// end permitted
RETURN item.id AS id, item.title AS title
