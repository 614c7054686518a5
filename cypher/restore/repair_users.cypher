// Repair the users whom the backup read while they could write. Their rules are learned again, a mark that they took back
// as it was read is dropped, and of one that they took back and made again the later stays.
MATCH (note:_Busy)
WITH note, note.users AS names
DELETE note
WITH names
UNWIND names AS name
MATCH (user:User {name: name})
REMOVE user._taught, user._taught_digest
WITH DISTINCT user
CALL (user) {
  MATCH (user)-[mark]->()
  WHERE CASE type(mark)
    WHEN 'RATED' THEN mark.at IS NULL OR mark.rating IS NULL
    WHEN 'TAGGED' THEN mark.at IS NULL OR mark.tag IS NULL
    WHEN 'OPENED', 'SKIPPED', 'SAVED', 'SEARCHED', 'TOP_STORY' THEN mark.at IS NULL
    WHEN 'ALERTS' THEN mark.id IS NULL
    WHEN 'FOLLOWS' THEN mark.weight IS NULL
    WHEN 'SAVED_SEARCH' THEN mark.name IS NULL OR mark.options IS NULL
  END
  DELETE mark
}
CALL (user) {
  MATCH (user)-[mark:RATED|OPENED|SKIPPED|READ|SAVED|TAGGED|TOP_STORY|FOLLOWS|MUTES|SUBSCRIBES|SAVED_SEARCH|MEMBER_OF
               |INVITED_TO|HAS_RULE]->(target)
  WITH target, mark ORDER BY mark.at DESC
  WITH coalesce(mark.name, target) AS subject, type(mark) AS type, mark.tag AS tag, collect(mark) AS marks
  UNWIND tail(marks) AS earlier
  DELETE earlier
}
