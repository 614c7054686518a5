// Make the feed at $url unless it is there, and set its encrypted $login.
MERGE (feed:Feed {url: $url})
ON CREATE SET feed._unread = true
SET feed._login = $login
