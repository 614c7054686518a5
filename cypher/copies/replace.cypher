// For each of $ids, [copy, original], move the marks of $user to the original and delete the copy. Of two like marks, the
// later stands. The $feed of copies goes with the last.
MATCH (graph:Graphrec {id: 1}), (user:User {name: $user})
SET graph.items = randomUUID(), user._revision = randomUUID()
WITH graph, user
CALL (graph, user) {
  UNWIND $ids AS row
  MATCH (copy:Item {id: row[0]}), (item:Item {id: row[1]})
  CALL (user, copy, item) {
    MATCH (user)-[old:READ|OPENED|SKIPPED|RATED|SAVED|TAGGED|FOLLOWS_STORY|MUTES_STORY|SPLIT|PLAYED]->(copy)
    WITH old, type(old) AS type,
         [(user)-[mark]->(item) WHERE type(mark) = type(old) AND coalesce(mark.tag = old.tag, true) | mark] AS alike
    WHERE all(mark IN alike WHERE mark.at < old.at)
    FOREACH (mark IN alike | DELETE mark)
    CREATE (user)-[moved:$(type)]->(item)
    SET moved = properties(old)
  }
  CALL (graph, copy) {
    OPTIONAL MATCH (copy)-[:REPORTS]->(story)
    DETACH DELETE copy
    // include lone_report
  }
}
MATCH (feed:Feed {url: $feed})
WHERE NOT EXISTS { (feed)<-[:FROM]-() }
DETACH DELETE feed
