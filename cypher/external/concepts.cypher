// The concepts that are being completed.
MATCH (concept:_Adopting)
RETURN elementId(concept) AS key, properties(concept) AS stored
