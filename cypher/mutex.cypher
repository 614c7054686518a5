// A lock that all queries which include this share, held until the transaction ends. Writing to a node takes its lock.
// It is a node of its own, since imports and backups hold the lock of (:Graphrec) for long.
// Read the clock after it, with datetime.realtime(): datetime() is from before the wait.
// begin mutex
MERGE (mutex:_Lease:_Transient {name: ''})
SET mutex._lock = true
REMOVE mutex._lock
WITH mutex
// end mutex
RETURN mutex
