// The numbers of the items that $user has in this $state: read, saved or liked.
MATCH (:User {name: $user})-[mark:READ|SAVED|RATED]->(item)
WHERE CASE $state WHEN 'read' THEN mark:READ WHEN 'saved' THEN mark:SAVED ELSE mark.rating > 5.5 END
RETURN collect(id(item)) AS nodes
