// Set $items, each {key, revision, id, properties}, unless one was written meanwhile. An id that is taken gets a suffix.
MATCH (graph:Graphrec {id: 1})
SET graph.items = randomUUID()
REMOVE graph.saved
WITH graph
UNWIND $items AS row
MATCH (item:Item)
WHERE elementId(item) = row.key AND coalesce(item._revision, '') = coalesce(row.revision, '')
CALL (item, row) {
  OPTIONAL MATCH (other:Item {id: row.id})
  WHERE other <> item
  SET item.id = row.id + CASE WHEN other IS NULL THEN '' ELSE '-' + randomUUID() END
}
// The script's own annotations count as corrections, which annotating leaves alone.
FOREACH (about IN [(item)-[about:ABOUT]->() WHERE about.weight IS NULL OR item._revision IS NULL | about] |
  SET about.corrected = true, about.weight = coalesce(about.weight, 1.0))
FOREACH (_ IN CASE WHEN item._text = row.properties._text THEN [] ELSE [1] END | REMOVE item._embedding)
SET item += row.properties, item._seen = coalesce(item._seen, datetime()), item._revision = graph.items, item:Changed
SET item._time = coalesce(item.published, item._seen)
RETURN collect([row.key, item {.id, ._revision, ._embedding}]) AS completed
