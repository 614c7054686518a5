// The last fit of the weights, and how much feedback there is now. Neo4j keeps that count, so nothing is scanned.
CALL () { MATCH ()-[feedback:RATED|SAVED|OPENED|SKIPPED]->() RETURN count(feedback) AS now }
// include fitted
RETURN now, weights, fit._at AS at, fit._feedback AS feedback, fit._lists AS lists,
       [fit._default_auc, fit._fitted_auc] AS aucs
