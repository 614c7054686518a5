"""What a signal is given, and what it answers."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import HashedVector, Rows
from graphrec.models.activation import Activation
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.interests import Interests
from graphrec.models.user import Component, UserModel
from graphrec.store.spreading import IndirectPath

type Needs = Iterable[Component[Any]]
type SignalFunction = Callable[[Request, Batch], Iterable[Opinion]]

IN_PASSING = 0.33  # an item is not about a concept that has less than this in its vector


@dataclass(frozen=True)
class Request:
    reader: UserModel
    signals: Sequence[Signal]  # those that are on
    weights: Mapping[str, float]
    now: float  # seconds since the epoch
    searching: bool = False

    @cached_property
    def use(self) -> frozenset[str]:
        return frozenset(signal.name for signal in self.signals)


class Evidence(NamedTuple):
    """A reason in words. The labels of the concepts on `path`, which holds URIs, are appended to the text."""

    text: str
    path: tuple[str, ...] = ()
    weak: bool = False  # It counts in the score, but is too little to be given as the reason for an item.


class Opinion(NamedTuple):
    """A score for each item, and the reason for the item in any row whose score is not 0.

    A score of 0 is no opinion, and 1 a strong one. It must not depend on the other items.
    """

    scores: Scores
    explain: Callable[[int], Evidence | str]


class ConceptQuery(NamedTuple):
    """A vector over concepts that scores items. `lead_in` gives the words that introduce a path, from its seed."""

    activation: Activation
    scale: float
    lead_in: Callable[[str], str]
    interests: Interests | None = None  # if the seeds are those of the reader's interests

    def opinion(self, batch: Batch) -> Opinion:
        def explain(row: int) -> Evidence:
            path = self.activation.paths[concept := batch.strongest(row, self.activation.values)]
            if isinstance(path, IndirectPath):
                return Evidence("Loosely related:", path, weak=True)
            if batch.vector(row)[concept] < IN_PASSING:
                return Evidence("Mentioned in passing:", path, weak=True)
            paths = filter(None, map(self.activation.paths.get, batch.items[row].concepts))
            if self.interests and not self.interests.is_met(path[0], paths):
                return Evidence(f"Matches only part of “{self.interests.sources[path[0]].label}”:", path, weak=True)
            return Evidence(self.lead_in(path[0]), path)

        return Opinion(self.scale * batch.dot(self.activation.values), explain)


class Proposal(NamedTuple):
    """Where a signal expects to find good items: under these concepts, among these ids, and among these nodes."""

    concepts: HashedVector | None = None
    ids: Sequence[str] = ()  # few, since all of them are scored
    nodes: Rows | None = None  # Neo4j's numbers for items that are worth estimating
    since: float = -math.inf  # At the signal's usual weight, what was published earlier can hardly score.


class SignalInfo:
    """What pages and scripts can know of a signal, so that none has to name one."""

    name: str  # one word, for `use` and `weights`
    label = ""  # of its toggle
    description = ""
    weight: float  # by default

    primary = False  # among the first toggles that a user is offered
    adjustable = False  # a search page has a slider for its weight
    generic = False  # its reasons are too obvious to be the one that is shown first
    momentary = False  # it depends on the hour or the session, so a digest leaves it out
    adds_matches = False  # with it, a search may find more
    learns: Literal["words", "rules"] | None = None  # the part of the profile that shows its model


class Signal(SignalInfo):
    """Give it a name, a label, a description and a weight, and write `score`. See docs/contributing.md."""

    predicts_like = False  # Those whose score is half the log-odds of a like are averaged, not added, in that estimate.
    fitted = False  # An installation fits its weight. Those of what readers have stated stay as they are.
    in_cascade = False  # With only such signals on, a list keeps the order that the paper gives it.
    in_groups: str | None = None  # What a group's reasons call it. Leave it None if it learns from feedback.
    discounts = False  # Its score, from -1 to 0, is also the share that an item loses of what the others give it.

    def for_news(self) -> Signal:
        """The signal that stands in for it where the list is of what to read now, such as the front page."""
        return self

    def needs(self, use: frozenset[str]) -> Needs:
        """The components that it takes from `request.reader`, while these signals are on."""
        return ()

    def score(self, request: Request, batch: Batch) -> Iterable[Opinion]:
        """One opinion for each kind of reason, or none when there is nothing to go on. It reads and writes nothing."""
        return (query.opinion(batch) for query in self.concept_queries(request))

    def concept_queries(self, request: Request) -> Iterable[ConceptQuery]:
        """The part of its score that is a product with an item's concepts, which the index can search by."""
        return ()

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores | float:
        """Roughly the rest of its score, from the index alone, to choose among thousands of candidates."""
        return 0.0

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        """Candidates for a front page, beyond the newest items and those that its concept queries find."""
        return Proposal()
