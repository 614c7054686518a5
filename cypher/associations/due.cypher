// Up to $limit learned concepts whose links are due: the ontologies have changed, or a quarter of the items have come
// or gone. Each is [uri, its number of items, the newest $sample of them as [id, story, URIs of its concepts, embedding]].
MATCH (graph:Graphrec {id: 1}), (concept:Concept {ontology: 'learned'})
WITH concept, graph, COUNT { (concept)<-[:ABOUT]-() } AS items
WHERE items > 0 AND (coalesce(concept._linked_in, '') <> graph.ontology
                     OR abs(items - concept._linked_at) * 4 > concept._linked_at)
WITH concept, items LIMIT $limit
RETURN collect([concept.uri, items, COLLECT {
  MATCH (concept)<-[:ABOUT]-(item)
  WITH item ORDER BY item._time DESC, item.id LIMIT $sample
  RETURN [
    item.id, coalesce(head([(item)-[:REPORTS]->(story) | story.id]), item.id),
    [(item)-[:ABOUT]->(other) | other.uri], item._embedding
  ]
}]) AS concepts
