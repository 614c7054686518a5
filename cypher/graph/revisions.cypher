// The tokens that writes replace, for the whole graph and for $user.
MATCH (graph:Graphrec {id: 1})
OPTIONAL MATCH (user:User {name: $user})
CALL () { MATCH (item:Item) RETURN count(item) AS item_count }
CALL () { MATCH (anyone:User) RETURN count(anyone) AS user_count }
CALL () { MATCH (changed:Changed) RETURN count(changed) AS changed_count }
// Neo4j keeps all of these counts, so nothing is scanned.
CALL () { MATCH ()-[feedback:RATED|SAVED|OPENED|FOLLOWS]->() RETURN count(feedback) AS feedback_count }
// include fitted
// An element id names the store too, so it changes when a copy of the database numbers the nodes anew.
RETURN graph.ontology AS ontology, graph.names AS names, graph.items AS items, user._revision AS user,
       item_count, user_count, changed_count, graph.serial AS serial, graph.lineage + elementId(graph) AS lineage,
       feedback_count, weights,
       COLLECT { MATCH (language:_Language) RETURN language.code ORDER BY language.code } AS languages
