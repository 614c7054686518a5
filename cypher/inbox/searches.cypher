// The saved searches of $user.
MATCH (:User {name: $user})-[search:SAVED_SEARCH]->(phrase:Phrase)
RETURN search.name AS name, phrase.text AS query, search.options AS options,
       coalesce(search.is_expression, false) AS is_expression
ORDER BY toLower(name)
