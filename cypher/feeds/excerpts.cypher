// The $limit newest items of the feed at $url whose pages have not been asked for since their entries last changed, or
// since a subscriber who has them turned on full text.
MATCH (feed:Feed {url: $url})<-[share:SUBSCRIBES {full_text: true}]-()
WHERE NOT coalesce(share.paused, false)
MATCH (feed)<-[via:FROM]-(item)
WHERE item.url IS NOT NULL AND coalesce(via._failures, 0) < $attempts
  AND (coalesce(via._full_text <> item._fingerprint[3], true) OR coalesce(via._asked, 0) < share._full_text_since)
  AND (NOT item:Private OR {
    // include arrival
    id: item.id
  }.arrival IS NOT NULL)
WITH DISTINCT item ORDER BY item._time DESC LIMIT $limit
RETURN collect(item.id) AS ids
