// A restore goes on from the step $done to the step $next, unless another process has got there first.
// With no step, what is staged does not replace the graph.
MATCH (graph:Graphrec {id: 1})
SET graph._lock = true
REMOVE graph._lock
WITH graph WHERE $done IS NULL OR graph._step = $done
SET graph._step = $next
