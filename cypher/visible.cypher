// The items that $user may see, in $section unless that is null. A folder takes in those inside it.
// What they opened, rated, saved or tagged outlasts a subscription.
// Every query that gives items to a user includes this rule.
MATCH (item:Item)
// begin visible
WITH *
WHERE (NOT item:Private OR EXISTS {
         MATCH (item)-[via:FROM]->()<-[share:SUBSCRIBES]-(:User {name: $user})
         WHERE share._gaps IS NULL OR {
           // include arrival
           id: item.id
         }.arrival IS NOT NULL
       } OR EXISTS { (item)<-[:OPENED|RATED|SAVED|TAGGED]-(:User {name: $user}) })
  AND ($section IS NULL OR item.section = $section
       OR EXISTS {
         (item)-[:FROM]->()<-[filed:SUBSCRIBES]-(:User {name: $user}) WHERE filed.section + ' / ' STARTS WITH $section + ' / '
       })
// end visible
RETURN item.id AS id, item.title AS title
