// The saved queries of $user.
MATCH (:User {name: $user})-[:HAS_QUERY]->(saved:SavedQuery)
RETURN saved.name AS name, saved.query AS query, saved.parameters AS parameters
ORDER BY toLower(name)
