// Keep a list of $ids under $key for $seconds.
MERGE (keepsake:_Keepsake:_Transient {key: $key})
SET keepsake.ids = $ids, keepsake.expires = datetime() + duration({seconds: $seconds})
