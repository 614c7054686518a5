// The items with the numbers in $nodes, or every item if that is null.
// begin numbered
CALL () {
  UNWIND $nodes AS node
  MATCH (item:Item)
  WHERE id(item) = node
  RETURN item
  UNION ALL
  UNWIND CASE WHEN $nodes IS NULL THEN [1] END AS everything
  CALL () { MATCH (item:Item) RETURN item }
  RETURN item
}
// end numbered
RETURN item.id AS id, item.title AS title
