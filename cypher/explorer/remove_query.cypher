// Remove the query that $user saved as $name.
MATCH (:User {name: $user})-[:HAS_QUERY]->(saved:SavedQuery {name: $name})
DETACH DELETE saved
