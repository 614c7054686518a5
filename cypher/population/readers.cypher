// If $uri is that of a learned concept, the names of those who may have any of the $items. Null stands for everybody.
MATCH (:Concept {uri: $uri, ontology: 'learned'})
UNWIND $items AS id
MATCH (item:Item {id: id})
UNWIND CASE WHEN item:Private
  THEN [(item)-[:FROM]->()<-[:SUBSCRIBES]-(user) | user.name] + [(item)<--(user:User) | user.name]
  ELSE [null]
END AS name
RETURN DISTINCT name
