// Let everyone see what each of the $feeds, by its `url`, lists from now on. `host` is the private host that an
// administrator typed, or null. A feed that could not be read comes with its `error`, and the `title` that a list gave it.
UNWIND range(0, size($feeds) - 1) AS position
WITH position, $feeds[position] AS asked
CALL (asked) {
  MATCH (feed:Feed {url: asked.url})
  // The leave that one subscriber has to fetch a private host must not fill a public feed.
  WHERE asked.error IS NULL OR feed.public OR NOT EXISTS { (feed)<-[other:SUBSCRIBES]-() WHERE other._host IS NOT NULL }
  WITH feed, coalesce(feed.public, false) AS already
  SET feed.public = true, feed._host = coalesce(asked.host, feed._host), feed.error = asked.error, feed.title = coalesce(feed.title, asked.title),
      feed.etag = null, feed.last_modified = null, feed._digest = null
  RETURN CASE WHEN already THEN 'unchanged' ELSE 'added' END AS outcome
}
RETURN outcome ORDER BY position
