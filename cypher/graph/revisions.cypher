// The tokens that writes replace, for the whole graph and for $user.
MATCH (graph:Graphrec {id: 1})
OPTIONAL MATCH (user:User {name: $user})
CALL () { MATCH (item:Item) RETURN count(item) AS item_count }
CALL () { MATCH (anyone:User) RETURN count(anyone) AS user_count }
CALL () { MATCH (changed:Changed) RETURN count(changed) AS changed_count }
// Neo4j keeps all of these counts, so nothing is scanned.
CALL () { MATCH ()-[feedback:RATED|SAVED|OPENED|FOLLOWS]->() RETURN count(feedback) AS feedback_count }
CALL () { MATCH (language:_Language) WITH language ORDER BY language.code RETURN collect(language.code) AS languages }
// include fitted
// An element id names the store too, so it changes when a copy of the database numbers the nodes anew.
RETURN graph {
  .ontology, .names, .items, .serial, lineage: graph.lineage + elementId(graph), user: user._revision,
  item_count, user_count, changed_count, feedback_count, weights, languages
} AS revisions
