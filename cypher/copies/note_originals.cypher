// For each of $ids, [copy, original], note the id that the copied item had in the profile.
UNWIND $ids AS row
MATCH (:Item {id: row[0]})-[entry:FROM]->()
SET entry._original = row[1]
