// A page of the items of these $feeds that $user may be shown, up to the time $until, newest first or $oldest first.
MATCH (feed:Feed)<-[:FROM]-(item)
WHERE feed.url IN $feeds
WITH DISTINCT item, item._time AS time
WHERE time <= datetime($until)
WITH item, time ORDER BY CASE WHEN $oldest THEN time END, time DESC, item.id
// include visible
// include muted
// include between
RETURN collect([item.id, item._revision, toString(time)]) AS entries
