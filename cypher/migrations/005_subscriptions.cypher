// What subscribers must not learn of each other.

// Articles used to replace the feed's own text. They move to the edge where the feed may still list the entry, and its
// next reading brings that text back. For other entries there is no other text.
MATCH (feed:Feed)
CALL (feed) {
  MATCH (feed)<-[entry:FROM]-(item)
  WHERE entry._full_text = item._fingerprint[3] AND entry._asked IS NULL AND item.content IS NOT NULL
    AND coalesce(feed._listing CONTAINS entry._full_text, true)
  WITH entry, item ORDER BY item._time DESC LIMIT 200
  SET entry += item {_content: item.content, _html: item.html, _fetched: 0, _asked: 0},
      item._fingerprint = item._fingerprint[..3] + 'replaced'
  REMOVE feed.etag, feed.last_modified, feed._digest, feed.due
};

// A subscription gets nothing while it is paused, or until its feed has first been read.
MATCH ()-[subscription:SUBSCRIBES]->(feed)
WHERE subscription._gaps IS NULL AND (subscription.paused OR subscription._unchecked)
WITH subscription, feed, subscription._unchecked AND NOT EXISTS { (feed)<-[:FROM]-() } AS unread
SET subscription._unchecked = CASE WHEN unread THEN true END
WITH * WHERE unread OR subscription.paused
SET subscription._gaps = [CASE WHEN unread THEN 0 ELSE timestamp() END],
    subscription += feed {.site, .error, .failures, .gone, .checked};
