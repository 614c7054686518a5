// The account of $user, if the session with this $hash is theirs, and whether no use of it was noted in the last day.
MATCH (session:_Session {_hash: $hash}), (user:User {name: $user})
WHERE session.expires > datetime() AND session._stamp = user._stamp AND user.admin IS NOT NULL
RETURN user.name AS name, user.admin AS admin, user._stamp AS stamp,
       session.expires < datetime() + duration({days: -1, seconds: $seconds}) AS idle
