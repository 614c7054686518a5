// An item whole, as an entry of a map, but for the larger of the properties that graphrec derives for its own use.
MATCH (item:Item)
RETURN {
  // begin card
  card: item {
    .*, _embedding: null, _seen: null, _time: null,
    _title: null, _summary: null, _body: null, _lemmas: null, _title_lemmas: null, _capitals: null, _stems: null
  },
  // end card
  id: item.id
} AS item
