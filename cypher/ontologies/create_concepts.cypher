// Store the new $concepts. They are stored all or none, so a retried write that finds the first has nothing to do.
OPTIONAL MATCH (stored:Concept {uri: $concepts[0].uri})
WITH stored WHERE stored IS NULL OR stored.ontology <> $concepts[0].ontology
UNWIND $concepts AS row
CREATE (concept:Concept)
SET concept = row
