// Make way for the feed at $url, with its encrypted $login.
MERGE (feed:Feed {url: $url})
SET feed._login = $login
