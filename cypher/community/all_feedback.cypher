// The concepts that each user follows, and all that the user did with items. For evaluation only.
MATCH (user:User)
WITH user ORDER BY user.name
RETURN
  user.name AS name,
  [(user)-[follows:FOLLOWS]->(concept:Concept) | [coalesce(concept._same_as, concept.uri), follows.weight]] AS follows,
  [(user)-[done:RATED|SAVED|OPENED|SKIPPED|TAGGED]->(item:Item) |
    [toLower(type(done)), item.id, item._revision, coalesce(done.at.epochMillis, 0) / 1000.0, done.rating, done.tag]] AS interactions
