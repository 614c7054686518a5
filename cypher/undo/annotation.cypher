// Whether $item is about $concept, or was said not to be.
MATCH (:Item {id: $item})-[edge:ABOUT|NOT_ABOUT]->(:Concept {uri: $concept})
RETURN type(edge) AS type, properties(edge) AS properties
