// A page of all that $user may be shown, newest first. The index is read from $until, or the place $after, backwards.
MATCH (item:Item)
WHERE item._time <= datetime(coalesce($after[0], $until))
WITH item, item._time AS time ORDER BY time DESC, item.id
// include visible
// include muted
// include between
RETURN collect([item.id, item._revision, toString(time)]) AS entries
