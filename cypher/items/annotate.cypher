// Replace the annotations of $items, but for users' corrections. An item that changed meanwhile stays Changed, and so
// do all if the ontologies are no longer those of the revision $ontology.
MATCH (graph:Graphrec {id: 1, ontology: $ontology})
SET graph.items = randomUUID(), graph.serial = graph.serial + size($items)
WITH graph
UNWIND $items AS row
MATCH (item:Item {id: row.id})
USING INDEX item:Item(id)
// Writing first takes the item's lock. A script replaces no revision, so the values that were read are compared too.
SET item._revision = item._revision
WITH graph, item, row
WHERE item:Changed AND coalesce(item._revision, '') = coalesce(row.revision, '')
  AND all(name IN keys(row.read) WHERE coalesce(item[name] = row.read[name], coalesce(item[name], row.read[name]) IS NULL))
  AND coalesce(item.published, item._time) = item._time
  AND NOT EXISTS { (item)-[about:ABOUT]->() WHERE about.weight IS NULL }
REMOVE item:Changed
// An item whose text is as it was keeps its embedding, and its story.
FOREACH (_ IN CASE WHEN item._embedding = row.embedding THEN [] ELSE [1] END | SET item:_Unclustered)
SET item._embedding = row.embedding, item._language = row.language, item._stems = row.stems,
    item._provisional = nullIf(row.provisional, false), item._revision = graph.items, item._serial = graph.serial
WITH item, row, [(item)-[correction:ABOUT|NOT_ABOUT]->(concept) WHERE correction.corrected
                 | coalesce(concept._same_as, concept.uri)] AS corrected
CALL (item) {
  MATCH (item)-[old:ABOUT]->()
  WHERE old.corrected IS NULL
  DELETE old
}
UNWIND row.concepts AS annotation
MATCH (concept:Concept {uri: annotation[0]})
WHERE NOT concept.uri IN corrected
CREATE (item)-[:ABOUT {weight: annotation[1]}]->(concept)
