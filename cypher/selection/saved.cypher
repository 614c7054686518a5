// A time in Unix milliseconds that no stored item came after, or null if none is known.
MATCH (graph:Graphrec {id: 1})
RETURN graph.saved AS saved
