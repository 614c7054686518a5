"""What a signal is given, and what it answers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from graphrec.profiles.activation import Activation
from graphrec.profiles.batch import Batch, Scores
from graphrec.profiles.crowd.upkeep import Crowd, current_crowd
from graphrec.profiles.reader import Reader

__all__ = ["Batch", "Evidence", "Opinion", "Pull", "Request", "Signal"]


class Evidence(NamedTuple):
    """A reason in words. The labels of the concepts on `path`, which holds URIs, are appended to the text."""

    text: str
    path: tuple[str, ...] = ()


class Opinion(NamedTuple):
    """A score for each item, and the reason for the item in any row whose score is not 0.

    A score of 0 is no opinion, and 1 a strong one. It must not depend on the other items.
    """

    scores: Scores
    explain: Callable[[int], Evidence | str]


@dataclass(frozen=True)
class Request:
    reader: Reader
    use: frozenset[str]
    weights: Mapping[str, float]
    now: float  # seconds since the epoch
    totals: dict[str, Scores] = field(default_factory=dict)  # the unweighted scores of the signals asked so far

    @cached_property
    def crowd(self) -> Crowd | None:
        """The model of all readers, looked up once for all who ask."""
        return current_crowd(self.reader.collection)


# A signal answers with one opinion for each kind of reason, or with none when it has nothing to go on.
type Signal = Callable[[Request, Batch], Iterable[Opinion]]


class Pull(NamedTuple):
    """A vector over concepts that scores items. `lead` gives the words that introduce a path, from its seed."""

    activation: Activation
    scale: float
    lead: Callable[[str], str]

    def opinion(self, batch: Batch) -> Opinion:
        def explain(row: int) -> Evidence:
            path = self.activation.paths[batch.strongest(row, self.activation.values)]
            return Evidence(self.lead(path[0]), path)

        return Opinion(self.scale * batch.dot(self.activation.values), explain)
