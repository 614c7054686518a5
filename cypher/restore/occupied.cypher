// Whether the graph holds anything that a new one does not.
RETURN EXISTS {
  MATCH (node)
  WHERE NOT node:Graphrec|Crowd|_Staged|_Transient
    AND NOT (node:Concept|Ontology AND coalesce(node.origin, '') = 'bundled')
} AS occupied
