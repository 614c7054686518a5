"""Who asks for a list, and with which signals and weights."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from graphrec import checks
from graphrec.background import Background
from graphrec.errors import InputError
from graphrec.models.cache import ModelCache, UserLoader
from graphrec.models.corpus import CorpusCache
from graphrec.models.feedback import GraphFeedback
from graphrec.ranking.lookup import Lookup
from graphrec.settings import Settings
from graphrec.signals import Request, Signal, SignalFunction, SignalInfo
from graphrec.signals.builtin import SIGNALS
from graphrec.signals.custom import custom
from graphrec.store.database import Database
from graphrec.store.revisions import Revisions


class Query(SignalInfo):
    """How well an item matches a search has a weight and a reason, as a signal has, but no toggle."""

    name = "query"
    label = "Words"
    description = "How well the text matches"
    weight = 1.0
    generic = True


@dataclass(frozen=True)
class Requester:
    user: UserLoader
    signals: Sequence[Signal]  # those that are on
    weights: Mapping[str, float]
    searching: bool = False
    lookup: Lookup | None = None  # of a search, if it came with the revisions

    @cached_property
    def use(self) -> frozenset[str]:
        return frozenset(signal.name for signal in self.signals)

    @cached_property
    def request(self) -> Request:
        """What the signals are given. What they need of the reader's model is fitted now, if it is out of date."""
        needs = [component for signal in self.signals for component in signal.needs(self.use)]
        return Request(self.user.model(needs), self.signals, self.weights, self.user.now, self.searching)

    def for_news(self) -> Requester:
        """The same, for a list of what to read now."""
        return replace(self, signals=[signal.for_news() for signal in self.signals])

    def for_list(self, text: str | None) -> Requester:
        """The same, for the matches of a text, or else for the news."""
        return self.for_news() if text is None else replace(self, searching=True)

    def without(self, name: str) -> Requester:
        return replace(self, signals=[signal for signal in self.signals if signal.name != name])


class Ranker:
    """One graph's signals and models."""

    def __init__(self, database: Database, settings: Settings, background: Background, home: Path) -> None:
        self.models = ModelCache(CorpusCache(database, settings), GraphFeedback(database), background, home)
        self.signals: dict[str, Signal] = {signal.name: signal for signal in SIGNALS}

    def add_signal(self, name: str, own: SignalFunction | Signal, weight: float | None) -> None:
        taken = name == Query.name or self.signals.get(name) in SIGNALS
        if taken or not str(name).isidentifier() or not (callable(own) or isinstance(own, Signal)):
            raise InputError(f"A signal is a function, with a one-word name that no built-in one has; {name!r} is not.")
        self.signals[name] = custom(name, own, weight)

    def user(self, name: str | None, at: datetime | None = None, revisions: Revisions | None = None) -> UserLoader:
        return self.models.user(name, checks.instant(at).timestamp(), revisions)

    def requester(
        self,
        name: str | None,
        use: Iterable[str] | None = None,
        weights: Mapping[str, float] | None = None,
        at: datetime | None = None,
        lookup: Lookup | None = None,
    ) -> Requester:
        """None stands for the user's own toggles, the installation's weights and the clock."""
        given, user = dict(weights or {}), self.user(name, at, lookup.revisions if lookup else None)
        weights = self.weights(self.fitted(user) | given)
        use = self.signals.keys() - user.history.switched_off if use is None else use
        return Requester(user, self.chosen(use), weights, lookup=lookup)

    def fitted(self, user: UserLoader) -> dict[str, float]:
        """The weights that this installation has fitted to its own feedback."""
        return user.corpus.revisions.weights if user.settings.fit_weights and not user.settings.as_published else {}

    def described(self) -> dict[str, SignalInfo]:
        return {Query.name: Query(), **self.signals}

    def chosen(self, names: Iterable[str]) -> list[Signal]:
        wanted = set(map(str, names if isinstance(names, Iterable) and not isinstance(names, str) else [names]))
        if unknown := wanted - self.signals.keys():
            raise InputError(f"There is no signal called {min(unknown)!r}. Choose from {', '.join(self.signals)}.")
        return [signal for signal in self.signals.values() if signal.name in wanted]

    def weights(self, given: Mapping[str, float] | None = None) -> dict[str, float]:
        """The default weights, but for those given."""
        usual = {name: signal.weight for name, signal in self.described().items()}
        for name, weight in (given := dict(given or {})).items():
            if name not in usual or not isinstance(weight, int | float) or not math.isfinite(weight):
                raise InputError(f"Weights are numbers for {', '.join(usual)}; {name}={weight!r} is not one.")
        return usual | given
