// What the last reading of the feed at $url noted of its entries.
OPTIONAL MATCH (feed:Feed {url: $url})
RETURN feed._listing AS listing
