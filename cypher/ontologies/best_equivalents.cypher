// For each of these $uris that has an equivalent, the best one. A user's alias is a name only, and does not count.
UNWIND $uris AS uri
MATCH (concept:Concept {uri: uri})-[:SAME_AS]-(equivalent)
WHERE equivalent.ontology <> concept.ontology AND NOT equivalent.uri ENDS WITH '@own'
WITH uri, min([equivalent.origin = 'learned', equivalent.uri]) AS best
RETURN collect([uri, best[1]]) AS equivalents
