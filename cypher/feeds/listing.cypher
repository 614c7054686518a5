// What the last reading of each feed at these $urls noted of its entries.
UNWIND $urls AS url
OPTIONAL MATCH (feed:Feed {url: url})
RETURN url, feed._listing AS listing
