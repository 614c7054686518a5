// The schema version, the revision of the ontologies, and how far a restore has come, if there is one.
MATCH (graph:Graphrec {id: 1})
RETURN graph.version AS version, graph.ontology AS ontology, graph.restoring AS restoring, graph._step AS step,
       graph._unreported AS unreported
