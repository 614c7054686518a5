// Set what the full-text indexes hold of $items: each is an id, its properties, and those of its articles by feed.
UNWIND $items AS row
MATCH (item:Item {id: row[0]})
SET item += row[1]
WITH item, row
MATCH (item)-[entry:FROM]->(feed)
WHERE row[2][feed.url] IS NOT NULL
SET entry += row[2][feed.url]
