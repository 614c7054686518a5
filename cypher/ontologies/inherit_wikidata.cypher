// For each of $ids, [uri, Wikidata id], give the concept an equivalent's id; or take that back, when it is null.
UNWIND $ids AS row
MATCH (concept:Concept {uri: row[0]})
SET concept.wikidata = row[1], concept._lent = CASE WHEN row[1] IS NOT NULL THEN true END
