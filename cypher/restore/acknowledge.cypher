// The restore has ended, so running it again would be a new one.
MATCH (graph:Graphrec {id: 1})
REMOVE graph._unreported
