// What is kept under $key, unless its time has run out.
MATCH (keepsake:_Keepsake {key: $key})
WHERE keepsake.expires > datetime()
RETURN properties(keepsake) AS properties
