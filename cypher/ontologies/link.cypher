// For each of $links, [uri, other], let the other concept stand for this one; or none, when it is null.
// _same_as repeats the relationship, to spare spreading a hop for each neighbour.
MATCH (graph:Graphrec {id: 1})
// Annotations that were worked out from the old concepts are refused from here on.
SET graph.ontology = randomUUID(), graph.names = randomUUID()
WITH graph
UNWIND $links AS link
MATCH (concept:Concept {uri: link[0]})
MATCH (standing:Concept {uri: coalesce(link[1], link[0])})
CALL (concept, standing) {
  MATCH (concept)-[:SAME_AS*0..1]->(holder)<-[old:ABOUT|NOT_ABOUT]-(item)
  WHERE NOT item:Changed OR old.corrected
  SET item:Changed
  // A correction lies on the standing concept, and _meant keeps the one that it was made for, to move back to.
  WITH item, old
  WHERE old.corrected AND coalesce(old._meant, holder.uri) = concept.uri
    AND NOT EXISTS { (item)-[:ABOUT|NOT_ABOUT {corrected: true}]->(standing) }
  CREATE (item)-[moved:$(type(old))]->(standing)
  SET moved = properties(old), moved._meant = concept.uri
  DELETE old
}
FOREACH (old IN [(concept)-[old:SAME_AS]->() | old] | DELETE old)
SET concept._same_as = link[1]
WITH concept, standing WHERE standing <> concept
CREATE (concept)-[:SAME_AS]->(standing)
