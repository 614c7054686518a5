// Whether $user has read, rated or saved another report of an item's story, as an entry of a map.
// A development that came later is news all the same, and an item that they split off has no story for them.
MATCH (item:Item)
RETURN {
  // begin known_story
  known_story: CASE
    WHEN COUNT { (item)-[:REPORTS]->() } = 0 THEN false
    ELSE EXISTS {
      MATCH (item)-[:REPORTS]->()<-[:REPORTS]-(twin)<-[:READ|RATED|SAVED]-(knower:User {name: $user})
      WHERE (item._development IS NULL OR item._time <= twin._time)
        AND NOT EXISTS { (item)<-[:SPLIT]-(knower) } AND NOT EXISTS { (twin)<-[:SPLIT]-(knower) }
    }
  END,
  // end known_story
  id: item.id
} AS item
