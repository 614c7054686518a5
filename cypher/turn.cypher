// Makes the rest of a transaction wait for its turn among all that include this. Writing takes the node's lock.
// It is a node of its own, since imports and backups hold the lock of (:Graphrec) for long.
// Read the clock after it, with datetime.realtime(): datetime() is from before the wait.
// begin turn
MERGE (turn:_Lease:_Transient {name: ''})
SET turn._lock = true
REMOVE turn._lock
WITH turn
// end turn
RETURN turn
