// What tells whether concepts of the ontology $name are the same as others.
MATCH (node:Concept {ontology: $name})
// A projection goes through a node's properties once, and not once for each.
WITH node, node {.uri, .label, .kind, .description, .wikidata, .matches, .ambiguous, .retired, ._same_as, ._lent} AS concept
WHERE concept.retired IS NULL OR concept._same_as IS NOT NULL OR concept._lent
RETURN collect([
  concept.uri, concept.label, concept.kind, coalesce(CASE WHEN concept.kind <> 'topic' THEN concept.description END, ''),
  CASE WHEN concept._lent IS NULL THEN concept.wikidata END, coalesce(concept.matches, []),
  concept.label IN coalesce(concept.ambiguous, []), coalesce(concept.retired, false),
  CASE WHEN concept.kind = 'place' THEN head([(node)-[:LOCATED_IN {ontology: $name}]->(around) | around.uri]) END,
  concept._same_as, CASE WHEN concept._lent THEN concept.wikidata END
]) AS identities
