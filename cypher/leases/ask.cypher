// Ask any worker to do the job called $name, after the run that is under way.
// include mutex
WITH datetime.realtime() AS now
MERGE (lease:_Lease:_Transient {name: $name})
SET lease.asked = true, lease.since = coalesce(lease.since, now)
