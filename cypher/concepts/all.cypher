// Every concept of the ontology $name.
MATCH (concept:Concept {ontology: $name})
RETURN concept {.*, _keys: null, _words: null, _digest: null} AS concept
