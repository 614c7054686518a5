// The processes that hold a lease, other than those of $holder.
MATCH (lease:_Lease)
WHERE lease.holder <> $holder AND lease.until > datetime()
RETURN coalesce(lease.process, 'another graphrec') AS process
