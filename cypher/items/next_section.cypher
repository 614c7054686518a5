// The first section after $after in which $user may see an item. The index leads to it past any number of items.
MATCH (item:Item)
WHERE item.section > $after
WITH item ORDER BY item.section
// include visible
RETURN item.section AS section LIMIT 1
