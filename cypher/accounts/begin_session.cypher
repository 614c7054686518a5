// Begin the session with this $hash, for the account that has this $stamp. It ends after $seconds without use.
MERGE (session:_Session:_Transient {_hash: $hash})
SET session._stamp = $stamp, session.expires = datetime() + duration({seconds: $seconds})
