// The last trip of a list: what showing its items takes, besides what is cached.
CALL () {
  // include items/by_id
}
CALL () {
  // include items/own
}
CALL () {
  // include reports/others
}
CALL () {
  // include concepts/usage
}
RETURN cards, own, reports, usage
