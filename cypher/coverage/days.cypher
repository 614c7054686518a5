// How many of the items that $user may see are about $concepts (see about.cypher) on each day in UTC.
// An item's day is that of its publication, or else the one on which it was first seen.
// include coverage/about
// include visible
WITH toInteger(floor(item._time.epochSeconds / 86400.0)) AS day, count(*) AS items
WHERE day IS NOT NULL
RETURN collect([day, items]) AS days
