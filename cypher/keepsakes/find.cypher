// The ids that are kept under $key.
MATCH (keepsake:_Keepsake {key: $key})
RETURN keepsake.ids AS ids
