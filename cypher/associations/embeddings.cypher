// The embeddings of the newest $background items, and for each of $uris, [id, embedding] of up to $sample of its items.
RETURN COLLECT {
  MATCH (item:Item)
  WHERE item._time IS NOT NULL
  RETURN item._embedding ORDER BY item._time DESC LIMIT $background
} AS background, [uri IN $uris | [uri, COLLECT {
  MATCH (:Concept {uri: uri})<-[:ABOUT]-(item)
  RETURN [item.id, item._embedding] LIMIT $sample
}]] AS samples
