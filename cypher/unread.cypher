// With $unread, only the items that are news to $user: neither they nor their story was read, rated or saved.
// A preview names more of them as the keys of $only.unread.
MATCH (item:Item)
// begin unread
WITH *
WHERE NOT $unread OR $only.unread[item.id] IS NOT NULL OR NOT EXISTS { (item)<-[:READ|RATED|SAVED]-(:User {name: $user}) } AND NOT {
  // include known_story
  id: item.id
}.known_story
// end unread
RETURN item.id AS id, item.title AS title
