// The hosts that have lately asked for a pause, each with its end.
MATCH (host:_Host)
WHERE host.expires > datetime()
RETURN host.name AS name, max(host.until) AS until
