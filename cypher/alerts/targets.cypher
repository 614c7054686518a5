// The targets of $user, or of all if that is null, each with its alerts.
// `serial` is the number up to which items have been put in their stories, and so can be alerted on.
MATCH (graph:Graphrec {id: 1})
WITH graph.serial AS latest
OPTIONAL MATCH (item:_Unclustered&!Changed)
WITH latest, min(item._serial) - 1 AS settled
RETURN coalesce(settled, latest) AS serial, COLLECT {
  MATCH (user:User)-[:HAS_TARGET]->(target:Target)
  WHERE $user IS NULL OR user.name = $user
  RETURN [
    user.name, target.name, target.service, target._secret, target.error, coalesce(target.failures, 0),
    coalesce(target.waiting, 0), target.retry,
    COLLECT {
      MATCH (user)-[alert:ALERTS]->(target)
      RETURN [alert.id, alert.text, alert.expression, target.name, alert.hour, alert.zone, alert.checked, alert._serial]
      ORDER BY alert.since, alert.text
    }
  ] ORDER BY target.name
} AS targets
