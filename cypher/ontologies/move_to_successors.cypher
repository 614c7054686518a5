// For each of $successors, [uri, successor], move the concept's follows, mutes, corrections and other ontologies' relations to its successor.
UNWIND $successors AS row
MATCH (concept:Concept {uri: row[0]}), (successor:Concept {uri: row[1]})
MATCH (concept)-[old:FOLLOWS|MUTES|ABOUT|NOT_ABOUT|BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED]-(other)
WHERE other <> successor AND (old:FOLLOWS|MUTES OR old.corrected OR old.ontology <> concept.ontology)
WITH old, other, successor, type(old) AS type, startNode(old) = concept AS outgoing,
     (old:FOLLOWS OR old.corrected) AND EXISTS {
       MATCH (other)-[said:FOLLOWS|ABOUT|NOT_ABOUT]->(successor) WHERE said:FOLLOWS OR said.corrected
     } OR old:MUTES AND EXISTS { (other)-[:MUTES]->(successor) } AS settled
CALL (old, other, successor, type, outgoing, settled) {
  WITH CASE WHEN outgoing THEN successor ELSE other END AS source, CASE WHEN outgoing THEN other ELSE successor END AS target
  WHERE NOT coalesce(settled, false)
  CREATE (source)-[kept:$(type)]->(target)
  SET kept = properties(old), kept._meant = null
}
FOREACH (_ IN CASE WHEN other:Item THEN [1] ELSE [] END | SET other:Changed)
FOREACH (_ IN CASE WHEN other:User THEN [1] ELSE [] END | SET other._revision = randomUUID())
DELETE old
