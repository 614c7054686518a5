// For each of these $feeds, by its `url`: the fingerprints of its items that have one of its `ids`, or one of its `clues`
// for a GUID, link, title or body, and of all that were purged.
UNWIND $feeds AS asked
OPTIONAL MATCH (feed:Feed {url: asked.url})
WITH asked.url AS url, asked.clues AS clues, asked.ids AS ids, feed
RETURN url, COLLECT {
  MATCH (feed)<-[:FROM]-(item)
  WITH item, item._fingerprint AS mark
  WHERE clues[mark[0]] OR clues[mark[1]] OR any(part IN split(mark[2], '.')[..2] WHERE clues[part])
  RETURN [item.id, mark]
} + COLLECT {
  UNWIND ids AS id
  MATCH (item:Item {id: id})
  WHERE item._fingerprint IS NOT NULL AND feed IN [(item)-[:FROM]->(source) | source]
  RETURN [id, item._fingerprint]
} AS stored, coalesce(feed._purged, []) AS purged
