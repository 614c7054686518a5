// A request finds its session by the hash of the secret in its cookie.
CREATE CONSTRAINT session_hash IF NOT EXISTS FOR (session:_Session) REQUIRE session._hash IS UNIQUE;
