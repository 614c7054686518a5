// $user has played $seconds of $item. No model depends on that, so their revision stays.
MATCH (item:Item {id: $item})
// include visible
MERGE (user:User {name: $user})
MERGE (user)-[played:PLAYED]->(item)
SET played.seconds = $seconds, played.at = datetime()
RETURN item.id AS id
