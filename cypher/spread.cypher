// Spreads activation three levels out from the states in $frontier (see level.cypher), each seed by itself.
// Returns each concept's best path from each seed, and the downward paths that could go on.
WITH $frontier AS frontier, [] AS reached
// include level
// include level
// include level
CALL (reached) {
  UNWIND reached AS state
  WITH state.seed AS seed, state.uri AS uri, max([state.activation, state.descending, state.path]) AS best
  RETURN collect(best) AS paths
}
RETURN paths, [state IN frontier WHERE $unbounded AND state.descending] AS unfinished
