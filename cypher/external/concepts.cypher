// The concepts that are being taken up.
MATCH (concept:_Adopting)
RETURN elementId(concept) AS key, properties(concept) AS stored
