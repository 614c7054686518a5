// The concepts that $uri stands for.
MATCH (:Concept {uri: $uri})<-[:SAME_AS]-(equivalent)
RETURN equivalent.uri AS uri
