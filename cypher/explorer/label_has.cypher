// Whether any node with the label $name has the property $key.
RETURN EXISTS { MATCH (node:$($name)) WHERE node[$key] IS NOT NULL } AS found
