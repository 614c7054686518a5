// The items about the concepts with these $uris, or about those that stand for them, that do not yet wait to be annotated.
UNWIND $uris AS uri
MATCH (:Concept {uri: uri})-[:SAME_AS*0..1]->()<-[:ABOUT]-(item:!Changed)
WITH DISTINCT item
RETURN item.id AS id
