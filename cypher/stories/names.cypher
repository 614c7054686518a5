// The people, organisations and places that the items with these $ids are most about: $limit of each kind.
UNWIND $ids AS id
MATCH (:Item {id: id})-[about:ABOUT]->(concept)
WHERE concept.kind IN ['person', 'organisation', 'place']
WITH concept, sum(about.weight) AS weight ORDER BY weight DESC, concept.label
RETURN concept.kind AS kind, collect([concept.uri, concept.label])[..$limit] AS names
