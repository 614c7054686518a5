// Forget the attempts by $client at the password of $name.
// include mutex
MATCH (attempt:_Attempt {client: $client, name: $name})
DELETE attempt
