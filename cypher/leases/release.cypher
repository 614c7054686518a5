// End $holder's lease called $name. Its node stays only if the job has been asked for again.
// include mutex
MATCH (lease:_Lease {name: $name, holder: $holder})
REMOVE lease.holder, lease.until
WITH lease WHERE NOT lease.asked
DELETE lease
