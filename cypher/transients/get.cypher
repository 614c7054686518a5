// What is kept under $key, unless its time has run out.
MATCH (transient:_Keepsake {key: $key})
WHERE transient.expires > datetime()
RETURN properties(transient) AS properties
