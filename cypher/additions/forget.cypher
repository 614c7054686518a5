// Drop the feeds that $user was still to subscribe to, and the record of failures.
MATCH (addition:_Addition {user: $user})
DELETE addition
