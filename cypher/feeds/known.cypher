// The fingerprints of the feed's items that have one of these $ids, or one of the $clues for a GUID, link, title or body,
// and of all that were purged.
OPTIONAL MATCH (feed:Feed {url: $url})
RETURN COLLECT {
  MATCH (feed)<-[:FROM]-(item)
  WITH item, item._fingerprint AS mark
  WHERE mark[0] IN $clues OR mark[1] IN $clues OR any(part IN split(mark[2], '.')[..2] WHERE part IN $clues)
  RETURN [item.id, mark]
} + COLLECT {
  UNWIND $ids AS id
  MATCH (item:Item {id: id})
  WHERE item._fingerprint IS NOT NULL AND feed IN [(item)-[:FROM]->(source) | source]
  RETURN [id, item._fingerprint]
} AS stored, coalesce(feed._purged, []) AS purged
