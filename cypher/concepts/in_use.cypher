// The concepts that any item is about. They yield statistics of the whole collection, and are never shown.
MATCH (concept:Concept)
WHERE COUNT { (concept)<-[:ABOUT]-() } > 0
RETURN collect(concept.uri) AS uris
