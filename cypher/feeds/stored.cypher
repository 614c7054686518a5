// The entries of the feed at $url are stored as the items with these $ids. Note what the reading said $about the feed and
// when the latest items appeared, and forget the purged ones in $forgotten.
MATCH (feed:Feed {url: $url})
SET feed += $about
WITH feed, COLLECT { UNWIND $ids AS id MATCH (item:Item {id: id}) RETURN item._time.epochSeconds } AS listed
WITH feed, listed + [time IN coalesce(feed._recent, []) WHERE NOT time IN listed] AS times
SET feed._recent = COLLECT { UNWIND times AS time RETURN time ORDER BY time DESC LIMIT 10 }
FOREACH (_ IN $forgotten[..1] | SET feed._purged = [entry IN feed._purged WHERE NOT entry IN $forgotten])
RETURN feed._recent AS recent
