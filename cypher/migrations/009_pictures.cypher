// Articles now keep their pictures and players, so each feed is fetched and parsed whole once, as in 003.
MATCH (feed:Feed)
REMOVE feed.etag, feed.last_modified, feed._digest
WITH feed
WHERE NOT feed._listing STARTS WITH 'outdated\n'
SET feed._listing = 'outdated\n' + feed._listing;

// So are the pages of the entries that it lists, where a subscriber has asked for full text.
MATCH (feed:Feed)
WHERE EXISTS { (feed)<-[:SUBSCRIBES {full_text: true}]-() }
MATCH (feed)<-[entry:FROM]-()
WHERE feed._listing CONTAINS entry._full_text
REMOVE entry._full_text;
