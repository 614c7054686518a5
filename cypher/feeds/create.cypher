// Make the feed at $url, unless it is there.
MERGE (:Feed {url: $url})
