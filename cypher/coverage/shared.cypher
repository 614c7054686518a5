// Every concept of the items that $user may see about $concepts (see about.cypher) and how many of those
// items it has in each of the $periods. A period is its first and its last day since 1970.
// include coverage/about
WITH item, floor(item._time.epochSeconds / 86400.0) AS day
WHERE any(period IN $periods WHERE period[0] <= day <= period[1])
// include visible
MATCH (item)-[:ABOUT]->(concept:Concept)
WITH concept, collect(day) AS days
RETURN collect([concept.uri, concept.label, coalesce(concept.kind, 'topic'),
                [period IN $periods | size([day IN days WHERE period[0] <= day <= period[1]])]]) AS concepts
