// The people, organisations, places and subjects that the items with these $ids are most about: $limit of each kind.
UNWIND $ids AS id
MATCH (:Item {id: id})-[about:ABOUT]->(concept)
WITH concept, sum(about.weight) AS weight ORDER BY weight DESC, concept.label
RETURN CASE WHEN concept.kind IN ['person', 'organisation', 'place'] THEN concept.kind ELSE 'subject' END AS kind,
       collect([concept.uri, concept.label])[..$limit] AS names
