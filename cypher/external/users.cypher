// Take up the interests and feedback of the users who are labelled Changed.
MATCH (user:User:Changed)
REMOVE user:Changed
SET user._revision = randomUUID()
FOREACH (follows IN [(user)-[follows:FOLLOWS]->() WHERE follows.weight IS NULL | follows] | SET follows.weight = 1.0)
FOREACH (event IN [(user)-[event:RATED|OPENED|SKIPPED|SAVED|TAGGED]->() WHERE event.at IS NULL | event] |
  SET event.at = datetime())
