// The feeds on the web that somebody reads: all, or only those that are $due, or those at these $urls.
// One that is gone must be asked for by itself.
MATCH (feed:Feed)
WHERE feed.url STARTS WITH 'http' AND coalesce(feed.url IN $urls, true)
  AND (NOT coalesce(feed.gone, false) OR $urls = [feed.url])
  AND (NOT $due OR coalesce(feed.due <= datetime(), true))
WITH feed, [(feed)<-[subscription:SUBSCRIBES]-() WHERE NOT coalesce(subscription.paused, false) | subscription] AS readers
WHERE feed.public OR readers <> []
// A subscriber who waits for a reading needs a whole one.
WITH feed, readers,
     CASE WHEN none(reader IN readers WHERE size(coalesce(reader._gaps, [])) % 2 = 1) THEN feed END AS last
// A host may want a pause before all its feeds are read, so they take turns.
ORDER BY coalesce(feed._turn, 0), feed.url
RETURN collect([
  feed.url, feed._login, [host IN [feed._host] + [reader IN readers | reader._host] WHERE host IS NOT NULL],
  last.etag, last.last_modified, last._digest, coalesce(feed.failures, 0), coalesce(feed._recent, []),
  any(reader IN readers WHERE coalesce(reader.full_text, false)), coalesce(feed._max_age, 0), feed.retry_after
]) AS feeds
