// The relations that the ontology $name states from or to any of the $uris.
UNWIND $uris AS uri
MATCH (:Concept {uri: uri})-[relation:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED {ontology: $name}]-()
RETURN collect(DISTINCT [startNode(relation).uri, type(relation), endNode(relation).uri, relation.name]) AS relations
