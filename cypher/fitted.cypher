// The node that keeps the last fit of the weights, and those of its weights that are in use, by signal.
// begin fitted
OPTIONAL MATCH (fit:Crowd {id: 1})
WITH *, [place IN range(0, size(coalesce(fit._signals, [])) - 1) | [fit._signals[place], fit._weights[place]]] AS weights
// end fitted
RETURN weights
