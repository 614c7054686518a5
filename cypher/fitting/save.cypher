// Keep a $fit of the weights. It is derived, so the node can be deleted at any time.
MERGE (fit:Crowd {id: 1})
SET fit += $fit
