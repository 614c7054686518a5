// Work at deleting $limit nodes: the $staged ones, or else the others. One with very many relationships takes several calls.
// The step is checked so that a process whose restore another has finished deletes nothing.
// include graph_lock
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
