// With $unread, only the items that are news to $user: neither they nor their story was read, rated or saved.
MATCH (item:Item)
// begin unread
WITH *
WHERE NOT $unread OR NOT EXISTS { (item)<-[:READ|RATED|SAVED]-(:User {name: $user}) } AND NOT {
  // include known_story
  id: item.id
}.known_story
// end unread
RETURN item.id AS id, item.title AS title
