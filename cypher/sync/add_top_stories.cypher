// Put $stories, each an item's id and a reason, in the feed of top stories of $user. The first is the latest, $at.
MATCH (user:User {name: $user})
UNWIND range(0, size($stories) - 1) AS place
MATCH (item:Item {id: $stories[place][0]})
MERGE (user)-[top:TOP_STORY]->(item)
ON CREATE SET top.at = $at - duration({milliseconds: place}), top.reason = $stories[place][1]
