// Whether any relationship of the type $name has the property $key.
RETURN EXISTS { MATCH ()-[relationship:$($name)]->() WHERE relationship[$key] IS NOT NULL } AS found
