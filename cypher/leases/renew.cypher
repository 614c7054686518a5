// Keep the lease called $name for $seconds more, if $holder still has it.
// include mutex
WITH datetime.realtime() AS now
MATCH (lease:_Lease {name: $name, holder: $holder})
SET lease.until = now + duration({seconds: $seconds})
RETURN true AS renewed
