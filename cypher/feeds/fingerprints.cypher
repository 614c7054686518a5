// For each of these $feeds, by its `url`: the fingerprints of its items that have one of its `ids`, or one of its `keys`
// for a GUID, link, title or body, and of all that were purged.
UNWIND $feeds AS asked
OPTIONAL MATCH (feed:Feed {url: asked.url})
WITH asked.url AS url, asked.keys AS lookup, asked.ids AS ids, feed
RETURN url, COLLECT {
  MATCH (feed)<-[:FROM]-(item)
  WITH item, item._fingerprint AS mark
  WHERE lookup[mark[0]] OR lookup[mark[1]] OR any(part IN split(mark[2], '.')[..2] WHERE lookup[part])
  RETURN [item.id, mark]
} + COLLECT {
  UNWIND ids AS id
  MATCH (item:Item {id: id})
  WHERE item._fingerprint IS NOT NULL AND feed IN [(item)-[:FROM]->(source) | source]
  RETURN [id, item._fingerprint]
} AS stored, coalesce(feed._purged, []) AS purged
