// End these $readings. The entries of the feed at a reading's `url` are stored as the items with its `ids`. Note what it
// said `about` the feed and when the latest items appeared, and forget the purged ones in `forgotten`.
UNWIND $readings AS reading
MATCH (feed:Feed {url: reading.url})
SET feed += reading.about
WITH feed, reading.forgotten AS forgotten,
     COLLECT { UNWIND reading.ids AS id MATCH (item:Item {id: id}) RETURN item._time.epochSeconds } AS listed
WITH feed, forgotten, listed + [time IN coalesce(feed._recent, []) WHERE NOT time IN listed] AS times
SET feed._recent = COLLECT { UNWIND times AS time RETURN time ORDER BY time DESC LIMIT 10 }
FOREACH (_ IN forgotten[..1] | SET feed._purged = [entry IN feed._purged WHERE NOT entry IN forgotten])
RETURN feed.url AS url, feed._recent AS recent
