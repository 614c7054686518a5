"""`graph.weights`: the signals' weights, as this installation has fitted them to its readers."""

from graphrec.engine import Engine
from graphrec.fitting.weights import FIT_WEIGHTS, MIN_LISTS, fit_weights
from graphrec.store import fitting
from graphrec.store.fitting import Fit

__all__ = ["MIN_LISTS", "Fit", "FittedWeights"]


class FittedWeights:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def in_use(self) -> dict[str, float]:
        """The fitted weights that stand in for the default ones, if any do."""
        return self._engine.ranker.fitted(self._engine.ranker.user(None))

    def last_fit(self) -> Fit | None:
        return fitting.state(self._engine.database)[0]

    def fit(self) -> Fit:
        """Fit them now. The result has `weights` only if they won on the latest feedback, and they are then in use."""
        with self._engine.leases.hold(FIT_WEIGHTS.lease):
            return fit_weights(self._engine)
