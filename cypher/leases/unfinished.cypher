// The jobs that are asked for or under way, longest waiting first. One is free if nobody holds it, or its holder has died.
MATCH (lease:_Lease)
WHERE lease.name <> ''
RETURN lease.name AS name, coalesce(lease.until <= datetime(), true) AS free
ORDER BY lease.since
