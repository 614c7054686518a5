// The learned concept $uri and its variants, each with the ids of the items that it was learned from or is now on.
MATCH (concept:Concept {ontology: 'learned'})
WHERE $uri IN [concept.uri] + coalesce(concept.matches, [])
RETURN properties(concept) AS concept,
       coalesce(concept._evidence, []) + COLLECT { MATCH (concept)<-[:ABOUT]-(item) RETURN item.id LIMIT 200 } AS items
