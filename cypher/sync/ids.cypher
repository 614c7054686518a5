// The items of these $feeds and those that $user keeps, each with the id that it first had, and whether this is a top story.
MATCH (user:User {name: $user})
CALL (user) {
  MATCH (feed:Feed)<-[:FROM]-(item) WHERE feed.url IN $feeds
  RETURN item, false AS top
  UNION ALL
  MATCH (user)-[mark:SAVED|TAGGED|TOP_STORY]->(item)
  RETURN item, type(mark) = 'TOP_STORY' AS top
}
RETURN collect([item.id, coalesce(item._first_id, item.id), top]) AS items
