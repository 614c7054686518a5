// From here until the restore with this $id is done, the graph is not whole. All that it takes to finish is stored:
// the staged graph, its schema $version and its revision of the $ontology.
MATCH (graph:Graphrec {id: 1})
SET graph.restoring = $id, graph._step = 'clearing', graph._version = $version, graph._ontology = $ontology,
    graph.ontology = randomUUID(), graph.names = randomUUID(), graph.items = randomUUID()
REMOVE graph._unreported
