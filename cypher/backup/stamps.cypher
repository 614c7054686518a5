// For each user, something that changes whenever they, their rules or their groups do.
MATCH (user:User)
RETURN elementId(user) AS key, user.name AS name,
       [user._revision, user._taught_digest, [(user)-[tie:MEMBER_OF|INVITED_TO]->() | elementId(tie)]] AS stamp
