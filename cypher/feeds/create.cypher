// Make those of the $feeds, [address, encrypted login], that are not there, and set their logins.
UNWIND $feeds AS row
MERGE (feed:Feed {url: row[0]})
ON CREATE SET feed._unread = true
SET feed._login = row[1]
RETURN collect(CASE WHEN feed._purged IS NULL AND NOT EXISTS { (feed)<-[:FROM]-() } THEN row[0] END) AS empty
