// End the session with this $hash.
MATCH (session:_Session {_hash: $hash})
DELETE session
