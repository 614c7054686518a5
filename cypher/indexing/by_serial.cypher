// The items whose annotations were last written under a serial number from $first to $last.
MATCH (item:Item)
WHERE $first <= item._serial <= $last
RETURN collect([item.id, id(item), item._serial]) AS versions
