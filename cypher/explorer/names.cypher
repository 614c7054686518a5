// The labels and the relationship types that are in use, and every property key that ever was.
RETURN COLLECT { CALL db.labels() YIELD label RETURN label ORDER BY label } AS labels,
       COLLECT {
         CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType ORDER BY relationshipType
       } AS types,
       COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey } AS keys
