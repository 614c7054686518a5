// Let Wikimedia be asked again in $seconds.
MATCH (ontology:Ontology {name: 'learned'})
SET ontology._quiet_until = datetime() + duration({seconds: $seconds})
