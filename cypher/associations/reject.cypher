// Note whether the link from $source to $target is $rejected, which is true or null.
MATCH (graph:Graphrec {id: 1}), (:Concept {uri: $source})-[link:OCCURS_WITH]->(:Concept {uri: $target})
SET graph.ontology = randomUUID(), link.rejected = $rejected
