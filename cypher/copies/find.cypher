// The copies in the $feed whose original has one of these $ids, or that have one of the $titles or $urls.
MATCH (:Feed {url: $feed})<-[entry:FROM]-(copy:Item)
WITH copy, coalesce(entry._original, copy.id) AS id
WHERE id IN $ids OR copy.title IN $titles OR copy.url IN $urls
RETURN copy.id AS key, id, copy.title AS title, copy.url AS url, copy.summary AS summary, copy.published AS published
ORDER BY key
