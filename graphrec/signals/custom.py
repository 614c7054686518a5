"""A user's own signal, which is a plain function."""

from collections.abc import Iterable

from graphrec.models.batch import Batch
from graphrec.models.user import ITEM_VECTORS
from graphrec.signals.base import Needs, Opinion, Request, Signal, SignalFunction


class Custom(Signal):
    def __init__(self, name: str, function: SignalFunction, weight: float) -> None:
        self.name = self.label = self.in_groups = name
        self._function, self.weight = function, weight

    def needs(self, use: frozenset[str]) -> Needs:
        return [ITEM_VECTORS]

    def score(self, request: Request, batch: Batch) -> Iterable[Opinion]:
        return self._function(request, batch)
