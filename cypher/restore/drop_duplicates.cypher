// Where one of the next $limit staged nodes shares its key, the $properties of a $label, keep the fullest of the duplicates.
// The other was deleted and made again while the backup was written, or a script made it while the graph was being replaced.
MATCH (node:_Staged)
WITH node LIMIT $limit
WITH node WHERE $label IN node._staged_labels AND all(name IN $properties WHERE node[name] IS NOT NULL)
WITH collect(node) AS staged, collect([name IN $properties | node[name]]) AS keys
WHERE staged <> []
UNWIND staged + COLLECT { MATCH (shown:$($label)) WHERE [name IN $properties | shown[name]] IN keys RETURN shown } AS node
WITH node ORDER BY COUNT { (node)--() } + size(keys(node)) DESC
WITH [name IN $properties | node[name]] AS key, collect(node) AS duplicates
UNWIND tail(duplicates) AS duplicate
DETACH DELETE duplicate
RETURN count(*) AS found
