// Delete $user and all that is theirs alone, unless they are the last administrator. No row means no such user.
// Writing to the graph's node first makes removals take turns, so two administrators cannot remove each other.
MATCH (graph:Graphrec {id: 1}), (user:User {name: $user})
SET graph.items = randomUUID()
WITH graph, user, NOT coalesce(user.admin, false) OR COUNT { (:User {admin: true}) } > 1 AS removed
CALL (graph, user, removed) {
  WITH * WHERE removed
  WITH user, COLLECT {
    MATCH (user)--(own)
    WHERE own:!(User|Item|Concept|Ontology|Graphrec) AND NOT coalesce(own.public, false)
      AND NOT EXISTS { (own)-[:!UNSUBSCRIBED]-(other:User) WHERE other <> user }
    RETURN DISTINCT own
  } AS owned
  WITH user, owned, COLLECT {
    UNWIND owned AS own
    MATCH (own)<-[:FROM]-(item:Item&Private)
    RETURN item
    UNION
    // These may have outlasted their feed for this user's sake.
    MATCH (user)-[:OPENED|RATED|SAVED|TAGGED]->(item:Item&Private)
    RETURN item
  } AS items
  DETACH DELETE user
  WITH owned, items
  CALL (graph, owned, items) {
    UNWIND items AS item
    WITH item, EXISTS { (item)<-[:OPENED|RATED|SAVED|TAGGED]-(:User) } AS kept
    WHERE all(feed IN [(item)-[:FROM]->(feed) | feed] WHERE feed IN owned)
    FOREACH (_ IN CASE WHEN kept AND NOT item:Changed THEN [1] ELSE [] END | SET item._revision = graph.items)
    FOREACH (_ IN CASE WHEN kept THEN [] ELSE [1] END | DETACH DELETE item)
  }
  FOREACH (own IN owned | DETACH DELETE own)
}
CALL (removed) {
  // The model of all readers holds digests of this one's preferences. It is fitted again when it is next needed.
  MATCH (left:Crowd|Phrase|Group)
  WHERE removed AND CASE
    WHEN left:Phrase THEN NOT EXISTS { (left)--() }
    WHEN left:Group THEN NOT EXISTS { (left)<-[:MEMBER_OF]-() }
    ELSE true
  END
  DETACH DELETE left
}
CALL (removed) {
  MATCH (transient:_Keepsake {user: $user}) WHERE removed
  DELETE transient
}
RETURN removed
