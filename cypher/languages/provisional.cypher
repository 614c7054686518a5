// How many items in these $languages have an embedding that the English model made.
MATCH (item:Item {_provisional: true})
WHERE item._language IN $languages
RETURN count(item) AS items
