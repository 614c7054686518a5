// Give $limit staged nodes their labels.
// include graph_lock
WITH graph WHERE graph._step = 'unveiling'
MATCH (node:_Staged)
WITH node, node._staged_labels AS labels LIMIT $limit
REMOVE node:_Staged, node._staged_key, node._staged_labels
SET node:$(labels)
RETURN count(*) AS found
