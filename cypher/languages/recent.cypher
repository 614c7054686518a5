// The languages of the $limit items that were annotated last.
MATCH (item:Item)
WHERE item._serial IS NOT NULL
WITH item ORDER BY item._serial DESC LIMIT $limit
RETURN collect(item._language) AS languages
