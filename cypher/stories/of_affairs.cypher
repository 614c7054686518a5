// The $limit newest items that $user may be shown of these $affairs, each with its affair. An item that is in none, or
// that the user split off, is an affair by itself, under its own id.
UNWIND $affairs AS affair
CALL (affair) {
  MATCH (item:Item {id: affair})
  RETURN item
  UNION
  MATCH (item:Item {_affair: affair})
  WHERE NOT EXISTS { (item)<-[:SPLIT]-(:User {name: $user}) }
  RETURN item
}
// include visible
// include muted
WITH affair, item ORDER BY item._time DESC, item.id LIMIT $limit
RETURN collect([affair, item.id, item._revision]) AS items
