// What differs in an item for $user, as an entry of a map: the article, if they asked for its feed's full text, when
// the item reached them, which also dates an undated one, and their name for the feed. It is null for an item of none of their feeds.
MATCH (item:Item)
RETURN {
  // begin own
  own: head(COLLECT {
    MATCH (item)-[via:FROM]->()<-[share:SUBSCRIBES|UNSUBSCRIBED]-(:User {name: $user})
    WITH share, CASE WHEN share.full_text AND via._fetched >= coalesce(share._full_text_since, 0) THEN via END AS article, {
      // include arrival
      id: item.id
    }.arrival AS arrival
    WITH share, article, CASE WHEN item:Private AND arrival > item._seen.epochMillis THEN datetime({epochMillis: arrival}) END AS later
    RETURN {
      content: article._content, html: article._html, _seen: later, source: nullIf(share.title, share.address),
      published: CASE WHEN item.published = item._seen THEN later END
    }
  }),
  // end own
  id: item.id
} AS item
