// Relabel $limit Changed concepts, so that a script that labels one again meanwhile is not missed.
// Their relations that name no ontology join the ontology $name.
MATCH (concept:Concept:Changed)
WITH concept LIMIT $limit
REMOVE concept:Changed
SET concept:_Adopting
FOREACH (relation IN [(concept)-[relation:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED]-(:Concept)
                      WHERE relation.ontology IS NULL | relation] |
  SET relation.ontology = $name)
RETURN count(*) AS found
