// Feeds are read more faithfully now, so each is fetched and parsed whole once, and its items are corrected in place.
MATCH (feed:Feed)
REMOVE feed.etag, feed.last_modified, feed._digest
WITH feed
WHERE NOT feed._listing STARTS WITH 'outdated\n'
SET feed._listing = 'outdated\n' + feed._listing;
