// The learned concepts, the newest first, each with its variants and how many of its items $user may see.
// Another ontology's concept is listed if it has such variants. With a $uri, only that concept or variant is.
MATCH (found:Concept {ontology: 'learned'})
WHERE ($uri IS NULL OR found.uri = $uri) AND (found._same_as IS NULL OR found.matches IS NOT NULL)
WITH coalesce(found._same_as, found.matches[0], found.uri) AS uri, max(found._learned) AS learned,
     collect(CASE WHEN found.matches IS NOT NULL THEN properties(found) END) AS variants
MATCH (concept:Concept {uri: uri})
WITH concept, learned, variants ORDER BY learned IS NULL, learned DESC, toLower(concept.label), uri
RETURN properties(concept) AS concept, COUNT {
  MATCH (concept)<-[:ABOUT]-(item)
  // include visible
  RETURN item
} AS items, variants
