// The numbers of the items that were published from $start and before $end, whoever may see them.
MATCH (item:Item)
WHERE $start <= item._time < $end AND item.published IS NOT NULL
RETURN collect(id(item)) AS nodes
