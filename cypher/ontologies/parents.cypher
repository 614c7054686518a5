// For each of these $uris and of their equivalents: the concept that stands for it, and the relations that lead up from it.
UNWIND $uris AS uri
MATCH (concept:Concept {uri: uri})
MATCH (standing:Concept {uri: coalesce(concept._same_as, uri)})
WITH DISTINCT standing
MATCH (standing)<-[:SAME_AS*0..1]-(here)
RETURN collect([here.uri, standing.uri, [
  (here)-[up:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF]->(there:Concept) | [type(up), there.uri, up.name, up.ontology]
]]) AS parents
