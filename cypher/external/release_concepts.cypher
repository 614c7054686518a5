// $limit more concepts have been completed.
MATCH (concept:_Adopting)
WITH concept LIMIT $limit
REMOVE concept:_Adopting
RETURN count(*) AS found
