// What the last update of each feed at these $urls cached of its entries.
UNWIND $urls AS url
OPTIONAL MATCH (feed:Feed {url: url})
RETURN url, feed._listing AS cache
