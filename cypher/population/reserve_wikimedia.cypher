// Reserve the right to ask Wikimedia for $seconds, unless another process has it or Wikimedia asked for a pause.
MATCH (ontology:Ontology {name: 'learned'})
// Writing first takes the node's lock, so two processes cannot both find it free.
SET ontology.origin = 'learned'
WITH ontology
WHERE ontology._quiet_until IS NULL OR ontology._quiet_until <= datetime()
SET ontology._quiet_until = datetime() + duration({seconds: $seconds})
RETURN true AS taken
