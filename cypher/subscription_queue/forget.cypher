// Drop the feeds that $user was still to subscribe to, and the record of failures.
MATCH (queued:_Addition {user: $user})
DELETE queued
