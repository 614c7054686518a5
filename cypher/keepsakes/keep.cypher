// Keep $properties for $user under $key, in place of any others, for $seconds.
MERGE (keepsake:_Keepsake:_Transient {key: $key})
SET keepsake = $properties, keepsake.key = $key, keepsake.user = $user,
    keepsake.expires = datetime() + duration({seconds: $seconds})
