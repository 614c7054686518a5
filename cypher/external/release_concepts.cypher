// $limit more concepts have been taken up.
MATCH (concept:_Adopting)
WITH concept LIMIT $limit
REMOVE concept:_Adopting
RETURN count(*) AS found
