// A restore goes on from the step $done to the step $next, unless another process has got there first.
// With no step, what is staged does not replace the graph.
// include graph_lock
WITH graph WHERE $done IS NULL OR graph._step = $done
SET graph._step = $next
