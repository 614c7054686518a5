// Up to $limit learned names that Wikimedia was not asked about, or did not know $days days ago.
// Things and topics are left out, since the article with a term's title is too often about something else.
MATCH (concept:Concept {ontology: 'learned'})
WHERE concept._same_as IS NULL AND concept.wikidata IS NULL
  AND concept.retired IS NULL AND concept.kind IN ['person', 'organisation', 'place']
  AND (concept._asked IS NULL OR concept._asked < datetime() - duration({days: $days}))
WITH concept ORDER BY concept.uri LIMIT $limit
RETURN collect([concept.uri, concept.label, concept.kind, concept.prominence]) AS names
