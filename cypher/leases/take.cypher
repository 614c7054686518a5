// Give the lease called $name to $holder, in $process, for $seconds, unless another has it. That answers whoever asked for its job.
// With $if_unfinished, only for a job that is asked for, or whose holder has died.
// include mutex
WITH datetime.realtime() AS now
WHERE NOT $if_unfinished OR EXISTS { (:_Lease {name: $name}) }
MERGE (lease:_Lease:_Transient {name: $name})
WITH lease, now
WHERE lease.holder IS NULL OR lease.holder = $holder OR lease.until <= now
SET lease.holder = $holder, lease.until = now + duration({seconds: $seconds}), lease.asked = false,
    lease.process = $process
RETURN true AS taken
