// The subscriptions of $user and the public feeds, each with the address that it first had. Those that have moved come first.
MATCH (feed:Feed)
OPTIONAL MATCH (feed)<-[share:SUBSCRIBES]-(:User {name: $user})
WITH feed, share, coalesce(share._first_url, feed._first_url, feed.url) AS first_url
WHERE feed.public OR share IS NOT NULL
RETURN feed.url AS url, first_url, coalesce(share.title, feed.title, feed.url) AS title, share.section AS folder,
       CASE WHEN size(share._gaps) % 2 = 1 AND NOT coalesce(feed.public, false) THEN share.site ELSE feed.site END AS site,
       share IS NOT NULL AS subscribed
ORDER BY first_url = url, url
