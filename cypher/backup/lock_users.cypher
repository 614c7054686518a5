// Take the locks that every change by the users with these $keys waits for, until the transaction ends.
UNWIND $keys AS key
MATCH (user:User)
WHERE elementId(user) = key
SET user._lock = true
REMOVE user._lock
