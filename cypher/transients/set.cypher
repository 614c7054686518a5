// Keep $properties for $user under $key, in place of any others, for $seconds.
MERGE (transient:_Keepsake:_Transient {key: $key})
SET transient = $properties, transient.key = $key, transient.user = $user,
    transient.expires = datetime() + duration({seconds: $seconds})
