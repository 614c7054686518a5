// Delete up to $limit of the nodes that are kept only for a while.
// include mutex
WITH datetime.realtime() AS now
MATCH (node:_Transient)
WHERE node.expires <= now
WITH node LIMIT $limit
DELETE node
RETURN count(*) AS found
