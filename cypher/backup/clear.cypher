// Work at deleting $limit nodes: the $staged ones, or else the others. One with very many relationships takes several turns.
// Any process may finish a restore, so they take turns, and one that is behind deletes nothing.
MATCH (graph:Graphrec {id: 1})
SET graph._lock = true
REMOVE graph._lock
WITH graph WHERE CASE WHEN $staged THEN graph._step IS NULL ELSE graph._step = 'clearing' END
MATCH (node)
WHERE NOT node:Graphrec|_Transient AND node:_Staged = $staged
WITH node LIMIT $limit
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[relationship]-()
  WITH DISTINCT relationship LIMIT 10 * $limit
  DELETE relationship
}
CALL (nodes) {
  UNWIND nodes AS node
  WITH node WHERE NOT EXISTS { (node)--() }
  DELETE node
}
RETURN size(nodes) AS found
