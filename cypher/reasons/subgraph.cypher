// The nodes with these element $ids, less the items and concepts that $user may not know of, and the relationships between
// them. Only properties that tell nothing of anyone else are given. Equivalent concepts act as one.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
CALL (node) {
  WITH node AS item WHERE item:Item
  // include visible
  RETURN item {.title, .id} AS properties
  UNION ALL
  WITH node AS concept WHERE concept:Concept
  // include known
  RETURN concept {.label, .kind, .description, .uri} AS properties
  UNION ALL
  WITH node AS other WHERE other:User|Phrase|Rule|Story
  RETURN other {.name, .text, .sentence} AS properties
}
WITH collect(node) AS nodes, collect([elementId(node), labels(node), properties]) AS described
RETURN described AS nodes, COLLECT {
  UNWIND nodes AS start
  UNWIND [start] + [(start)<-[:SAME_AS]-(twin) | twin] AS here
  MATCH (here)-[link:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|RELATED|ABOUT|REPORTS|FOLLOWS|HAS_RULE|OPENED|SKIPPED|RATED
                |SAVED|FOLLOWS_STORY]->(there)
  WITH start, link, coalesce(head([(there)-[:SAME_AS]->(standing) | standing]), there) AS end
  WHERE end IN nodes AND end <> start
  RETURN [elementId(link), type(link), elementId(start), elementId(end), link {.weight, .rating, .at}]
} AS relationships
