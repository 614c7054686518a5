// Give $limit staged nodes their labels. Feeds are held, so that none is fetched while its items are still hidden.
MATCH (graph:Graphrec {id: 1})
SET graph._lock = true
REMOVE graph._lock
WITH graph WHERE graph._step = 'unveiling'
MATCH (node:_Staged)
WITH node, node._staged_labels AS labels LIMIT $limit
REMOVE node:_Staged, node._staged_key, node._staged_labels
SET node:$(labels)
FOREACH (_ IN CASE WHEN 'Feed' IN labels THEN [1] ELSE [] END | SET node._held = datetime() + duration('P1D'))
RETURN count(*) AS found
