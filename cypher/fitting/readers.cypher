// For $user, or for everyone if that is null: the items that they saw on their latest visits.
// include anonymous
MATCH (user:User)
WHERE $user IS NULL OR user.name = $user
WITH user, anonymous,
     coalesce(user._shown, []) + coalesce(user._passed, []) AS ids,
     [_ IN coalesce(user._shown, []) | user._arrived] + coalesce(user._passed_at, []) AS times
RETURN user.name AS name, user.admin IS NOT NULL AS has_account, user.admin IS NOT NULL AND NOT anonymous AS private,
  COLLECT {
    UNWIND range(0, size(times) - 1) AS place
    MATCH (item:Item {id: ids[place]})
    WHERE times[place] IS NOT NULL
    RETURN [times[place], item.id, item._revision] ORDER BY place
  } AS seen
