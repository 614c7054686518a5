// How many seconds of $item $user has played, or 0.
OPTIONAL MATCH (:Item {id: $item})<-[played:PLAYED]-(:User {name: $user})
RETURN coalesce(played.seconds, 0) AS seconds
