// Make a feed that has not been read, with its encrypted $login, and have the next round try it.
MERGE (feed:Feed {url: $url})
ON CREATE SET feed._unread = true
SET feed._login = coalesce(feed._login, $login), feed.due = null, feed.gone = null
