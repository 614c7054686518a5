// Make the $feed of copies, unless it is there.
MERGE (feed:Feed {url: $feed})
ON CREATE SET feed.title = 'Imported items'
