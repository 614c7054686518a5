// One level of constrained spreading activation: from the states in $frontier to the next frontier.
//
// A state is {seed, uri, activation, path, descending}; `descending` holds while the path has only gone down.
// Aggregating per concept at each level keeps the work linear, where a variable-length pattern would list every path.
//
// A path goes down, after at most one step up to a topic, and may end with one step to a related concept. Once it has
// gone up or aside it enters no place and passes no hub, or it would join things that merely share one.
WITH $frontier AS frontier, [] AS reached
// begin level
CALL (frontier) {
  UNWIND frontier AS state
  // With $unbounded, a purely downward path is exempt from every constraint: Africa reaches each city in it.
  // Most other states are too weak to pass the threshold by even the strongest relation, and are not looked up.
  WITH state, $unbounded AND state.descending AS exempt, size(state.path) <= $steps AS in_range,
       state.activation * $decay * CASE WHEN state.descending THEN 1.0 ELSE $strongest_turn END AS at_most
  WHERE exempt OR in_range AND at_most >= $threshold
  MATCH (concept:Concept {uri: state.uri})
  // Equivalent concepts act as one.
  UNWIND [concept] + [(concept)<-[:SAME_AS]-(twin) | twin] AS here
  WITH state, exempt, in_range, at_most, here, concept.kind = 'place' AS from_place,
       COUNT { (here)-[:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED]-() } AS degree
  WITH state, exempt, in_range, at_most, here, from_place,
       CASE WHEN degree > $hub_degree THEN sqrt(toFloat($hub_degree) / degree) ELSE 1.0 END AS damping
  WHERE exempt OR at_most * damping >= $threshold AND (state.descending OR damping = 1.0)

  MATCH (here)-[relation:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED]-(there)
  WITH state, exempt, in_range, damping, from_place, type(relation) AS type, there,
       type(relation) <> 'RELATED' AND endNode(relation) = here AS down
  WITH *, down AND state.descending AS descending
  WHERE descending OR CASE
    WHEN there.kind = 'place' THEN from_place AND type = 'LOCATED_IN' AND NOT down AND size(state.path) = 1
    WHEN type = 'RELATED' THEN true
    ELSE down OR size(state.path) = 1 AND NOT from_place
  END
  WITH state, in_range, coalesce(there._same_as, there.uri) AS uri, descending, down AND exempt AS free,
       descending OR type <> 'RELATED' AND there.kind = 'topic' AS onward,
       state.activation * $decay * CASE
         WHEN NOT down THEN $up[type] * damping
         WHEN exempt THEN $down[type]
         WHEN state.descending THEN $down[type] * damping
         ELSE $down[type] * $sibling
       END AS activation
  WHERE (free OR in_range AND activation >= $threshold) AND NOT uri IN state.path

  // A concept keeps its best path only, so a cycle cannot feed back.
  WITH state.seed AS seed, uri, descending, onward, free, max([activation, state.path]) AS best
  ORDER BY best[0] DESC, uri, descending, onward
  WITH seed, free, collect({
    seed: seed, uri: uri, activation: best[0], path: best[1] + uri, descending: descending, onward: onward
  }) AS states
  UNWIND CASE WHEN free THEN states ELSE states[..$cap] END AS state
  RETURN collect(state) AS next
}
WITH [state IN next WHERE state.onward] AS frontier, reached + next AS reached
// end level
RETURN frontier
