// Label Changed up to $limit more concepts and users.
MATCH (node:Concept|User)
WHERE NOT node:Changed
WITH node LIMIT $limit
SET node:Changed
RETURN count(node) AS found
