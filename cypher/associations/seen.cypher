// The links that start at any of $ends if $outgoing, or else end there. $ends is a map with URIs as keys.
// Only the stories that $user may see are counted, so a link tells nothing of another user's feeds.
// At least $least of them must be about both ends.
MATCH (source)-[link:OCCURS_WITH]->(target)
WHERE $ends[CASE WHEN $outgoing THEN source.uri ELSE target.uri END]
CALL (link) {
  UNWIND link.together + link.apart AS id
  MATCH (item:Item {id: id})
  // include visible
  RETURN count(CASE WHEN id IN link.together THEN 1 END) AS together, count(*) AS stories
}
WITH * WHERE together >= $least
RETURN collect([[source.uri, source.label], [target.uri, target.label], together, stories, link.rejected IS NOT NULL]) AS links
