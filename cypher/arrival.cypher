// When an item reached $user through a subscription, as an entry of a map: in Unix milliseconds, or null if it never did.
// Subscribers share a feed's items, but each gets only those that the feed listed while they were reading it.
// `_gaps` holds the start and the end of each time that they were not. One that is still going on has no end.
MATCH (item:Item)-[via:FROM]->(:Feed)<-[share:SUBSCRIBES]-(:User {name: $user})
RETURN {
  // begin arrival
  arrival: head([seen IN [coalesce(item._seen.epochMillis, timestamp())] |
    head([passed IN [size([bound IN coalesce(share._gaps, []) WHERE bound <= seen])] |
      CASE WHEN passed % 2 = 0 THEN seen WHEN share._gaps[passed] <= via._listed THEN share._gaps[passed] END])]),
  // end arrival
  id: item.id
} AS item
