// The items that $user may see, in $section unless that is null or empty. A folder takes in those inside it.
// Every query that gives items to a user includes this rule, or permitted.cypher, which knows no sections.
MATCH (item:Item)
// begin visible
// include permitted
WITH *
WHERE coalesce($section, '') = '' OR item.section = $section OR EXISTS {
  (item)-[:FROM]->()<-[filed:SUBSCRIBES]-(:User {name: $user}) WHERE filed.section + ' / ' STARTS WITH $section + ' / '
}
// end visible
RETURN item.id AS id, item.title AS title
