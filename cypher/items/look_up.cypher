// The first trip of a search: the revisions, the concepts that its words may name, and the nodes that have the words.
CALL () {
  // include graph/revisions
}
CALL () {
  // include concepts/find
}
CALL () {
  // include items/matches
}
RETURN revisions, concepts, matches
