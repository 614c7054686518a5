// The best $limit concepts for each of the Lucene $queries on their names. With each come the concept that stands for
// it, if that is another, and whether nothing lies under that.
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('concept_names', query, {limit: $limit}) YIELD node AS found
WITH DISTINCT found
MATCH (concept:Concept {uri: coalesce(found._same_as, found.uri)})
// include known
RETURN collect([
  found {.*, _keys: null, _words: null},
  CASE WHEN concept <> found THEN concept {.*, _keys: null, _words: null} END,
  NOT EXISTS { (concept)<-[:BROADER|INSTANCE_OF|LOCATED_IN|PART_OF|SAME_AS]-() }
]) AS concepts
