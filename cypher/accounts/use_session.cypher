// Let the session with this $hash last for $seconds from now.
MATCH (session:_Session {_hash: $hash})
SET session.expires = datetime() + duration({seconds: $seconds})
