// The concepts with these $uris as their ontologies state them: without a Wikidata id inherited from an equivalent.
UNWIND $uris AS uri
MATCH (concept:Concept {uri: uri})
RETURN concept {.*, _keys: null, _words: null, wikidata: CASE WHEN concept._lent IS NULL THEN concept.wikidata END} AS concept
