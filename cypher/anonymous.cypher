// Whether there are $accounts users who can log in. Fewer could tell who did what, so their feedback stays their own.
// begin anonymous
CALL () {
  MATCH (account:User) WHERE account.admin IS NOT NULL
  WITH account LIMIT $accounts
  RETURN count(*) = $accounts AS anonymous
}
// end anonymous
RETURN anonymous
