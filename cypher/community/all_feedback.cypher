// The concepts that each user follows, and all that the user did with items. Only those of $user, unless it is null.
MATCH (user:User)
WHERE $user IS NULL OR user.name = $user
WITH user ORDER BY user.name
RETURN
  user.name AS name,
  [(user)-[follows:FOLLOWS]->(concept:Concept) | [coalesce(concept._same_as, concept.uri), follows.weight]] AS follows,
  [(user)-[done:RATED|SAVED|OPENED|SKIPPED|TAGGED]->(item:Item) |
    [toLower(type(done)), item.id, item._revision, coalesce(done.at.epochMillis, 0) / 1000.0, done.rating, done.tag]] AS interactions
