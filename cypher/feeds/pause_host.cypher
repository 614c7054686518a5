// The host called $name has asked for a pause $until then. That it did is remembered for $days more.
MERGE (host:_Host:_Transient {name: $name})
SET host.until = $until, host.expires = $until + duration({days: $days})
