// The items that $muted hides if $muted.showing is true, and the others if it is false.
// $muted.concepts has URIs as keys, $muted.feeds lists addresses, and $muted.words is a regular expression. Each may be null.
// $muted.stories has the ids of items and of affairs as keys.
// Every match of that expression holds one of $muted.hints, which are much quicker to look for.
MATCH (item:Item)
// begin muted
WITH *
// CASE keeps the planner from following edges for a user who has no such mute.
WHERE $muted.showing = CASE
  WHEN $muted.feeds IS NOT NULL AND any(url IN [(item)-[:FROM]->(origin) | origin.url] WHERE url IN $muted.feeds) THEN true
  WHEN $muted.stories IS NOT NULL AND ($muted.stories[item.id] IS NOT NULL
       OR $muted.stories[coalesce(item._affair, '')] IS NOT NULL
          AND NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }) THEN true
  WHEN $muted.concepts IS NOT NULL
       AND any(uri IN [(item)-[:ABOUT]->(topic) | topic.uri] WHERE $muted.concepts[uri] IS NOT NULL) THEN true
  WHEN $muted.words IS NULL THEN false
  WHEN NOT any(text IN [toLower(coalesce(item.title, '') + ' ' + coalesce(item.summary, ''))]
               WHERE any(hint IN $muted.hints WHERE text CONTAINS hint)) THEN false
  ELSE coalesce(item.title =~ $muted.words OR item.summary =~ $muted.words, false)
END
// end muted
RETURN item.id AS id, item.title AS title
