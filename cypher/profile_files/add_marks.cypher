// Store what $user did with items: $marks, each {item, kind, at, rating, tag, cleared, seconds}.
// Of two like marks, the later stands.
MERGE (user:User {name: $user})
SET user._revision = randomUUID()
WITH user
UNWIND $marks AS row
MATCH (item:Item {id: row.item})
// include visible
CALL (user, item, row) {
  WITH * WHERE row.kind = 'read' MERGE (user)-[mark:READ]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'opened' MERGE (user)-[mark:OPENED]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'skipped' MERGE (user)-[mark:SKIPPED]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'rated' MERGE (user)-[mark:RATED]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'saved' MERGE (user)-[mark:SAVED]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'tagged' MERGE (user)-[mark:TAGGED {tag: row.tag}]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'follows_story' MERGE (user)-[mark:FOLLOWS_STORY]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'mutes_story' MERGE (user)-[mark:MUTES_STORY]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'split' MERGE (user)-[mark:SPLIT]->(item) RETURN mark
  UNION
  WITH * WHERE row.kind = 'played' MERGE (user)-[mark:PLAYED]->(item) RETURN mark
}
WITH row, mark
WHERE row.kind <> 'read' AND (mark.at IS NULL OR mark.at < row.at)
SET mark.at = coalesce(row.at, datetime()), mark.rating = CASE row.kind WHEN 'rated' THEN row.rating END,
    mark.cleared = CASE WHEN row.cleared THEN true END, mark.seconds = CASE row.kind WHEN 'played' THEN row.seconds END
