// Spreads the session's concepts, the states in $frontier, and meets the expanded $profile, a map from URI to activation.
// Each concept gets the product of its two activations. $floor is what one outside the profile keeps: 1 with no profile.
WITH $frontier AS frontier, $frontier AS reached
// include level
// include level
// include level
UNWIND reached AS state
WITH state.uri AS uri, state.seed AS seed, max([state.activation, state.descending, state.path]) AS best
// Seeds combine like independent causes.
WITH uri, max(best) AS strongest, 1 - reduce(rest = 1.0, share IN collect(best[0]) | rest * (1 - share)) AS context
WITH strongest, context, context * ($floor + (1 - $floor) * coalesce($profile[uri], 0.0)) AS activation
RETURN collect([context, activation] + strongest[1..]) AS paths
