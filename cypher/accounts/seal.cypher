// Store $passwords, each a user's name, a hash and that hash encrypted, except where the password has changed meanwhile.
UNWIND $passwords AS password
MATCH (user:User {name: password[0]})
SET user._lock = true
REMOVE user._lock
WITH user, password WHERE user._password = password[1]
SET user._password = password[2]
