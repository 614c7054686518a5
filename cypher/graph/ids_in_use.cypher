// Whether one of the $ids is an item's id or, with $users, a user's name.
RETURN any(id IN $ids WHERE
  CASE WHEN $users THEN EXISTS { (:User {name: id}) } ELSE EXISTS { (:Item {id: id}) } END
) AS found
