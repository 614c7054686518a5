// The items with these $ids, the latest $of_affair of each of their affairs, and the other reports of the stories of both.
// Their concepts are needed only if their languages are $mixed.
CALL () {
  UNWIND $ids AS id
  MATCH (found:Item {id: id})
  RETURN found
  UNION
  UNWIND $ids AS id
  MATCH (item:Item {id: id})
  WITH DISTINCT item._affair AS affair
  CALL (affair) {
    MATCH (found:Item {_affair: affair})
    RETURN found ORDER BY found._time DESC, found.id LIMIT $of_affair
  }
  RETURN found
}
WITH collect(found) AS found, collect(DISTINCT head([(found)-[:REPORTS]->(story) | story])) AS stories
UNWIND found + COLLECT { UNWIND stories AS story MATCH (story)<-[:REPORTS]-(item) RETURN item } AS item
WITH DISTINCT item
WITH item, [(item)-[:ABOUT]->(concept) WHERE concept.kind <> 'topic' | concept] AS entities
WITH item, entities, [place IN entities WHERE place.kind = 'place'] AS places
RETURN collect([
  item {
    .id, .title, .url, .authors, .tags, summary: left(coalesce(item.summary, item.content), $characters),
    // A feed's undated entry is dated when first seen, which says little of its event.
    published: nullIf(item.published, item._seen)
  },
  item._time.epochSeconds,
  coalesce(item.source, head([(item)-[:FROM]->(feed) | feed.url])),
  item:Private,
  [entity IN entities | entity.uri],
  [place IN places | place.uri],
  COLLECT { UNWIND places AS place MATCH (place)-[:LOCATED_IN|PART_OF*0..4]->(region) RETURN DISTINCT region.uri },
  head([(item)-[:REPORTS]->(story) | story.id]),
  item._affair,
  coalesce(item._language, 'en'),
  CASE WHEN $mixed THEN [(item)-[about:ABOUT]->(concept) | [concept.uri, about.weight]] ELSE [] END
]) AS reports
