// Those of the items with the element ids $keys that are labelled Changed, whether a script has dated each or linked it
// to concepts itself, and whether it has no links at all.
UNWIND $keys AS key
MATCH (item)
WHERE elementId(item) = key AND item:Item AND item:Changed
RETURN collect([
  key, item {.*, _seen: null, _time: null},
  NOT coalesce(coalesce(item.published, item._time) = item._time, false)
    OR EXISTS { (item)-[about:ABOUT]->() WHERE about.weight IS NULL },
  NOT EXISTS { (item)-[:ABOUT|NOT_ABOUT]->() }
]) AS items
