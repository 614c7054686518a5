"""Keeps the three kinds of model current. All reading, fitting and writing that scoring depends on starts here."""

import time
from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from graphrec.background import Background, Job, JobKind
from graphrec.cache import Cache
from graphrec.index.columns import CandidateIndex
from graphrec.models.collaborative.model import CollaborativeCache, CollaborativeModel
from graphrec.models.corpus import Corpus, CorpusCache
from graphrec.models.examples import DAY
from graphrec.models.feedback import FeedbackSource
from graphrec.models.indexing import Indexer
from graphrec.models.rules.induction import Inducer
from graphrec.models.session import Session
from graphrec.models.user import Component, UserModel
from graphrec.settings import Settings
from graphrec.store.revisions import Revisions
from graphrec.store.users import History

USERS = 200
CONCEPT_TRIPS = 30  # A process that has made so many is there to stay, and reads all concepts at once.
INDUCERS = 20  # each remembers all its examples, so only so many stay; the others resume from the graph


class Fitted(NamedTuple):
    inputs: object
    value: Any


type Components = dict[Component[Any], Fitted]


class ModelCache:
    def __init__(self, corpus: CorpusCache, feedback: FeedbackSource, background: Background, home: Path) -> None:
        self.corpus, self.feedback, self.background = corpus, feedback, background
        self.indexer = Indexer(home, background)
        self.collaborative = CollaborativeCache(feedback, background)
        self.inducers: Cache[Hashable, Inducer] = Cache(INDUCERS)
        self.last_used = 0.0
        self._users: Cache[str | None, Components] = Cache(USERS)

    def user(self, name: str | None, now: float, revisions: Revisions | None = None) -> UserLoader:
        """Takes one trip, for the revisions that say what is still current, unless they have just been read."""
        corpus, self.last_used = self.corpus.at(revisions or self.feedback.revisions(name)), time.monotonic()
        if corpus.stats.trips > CONCEPT_TRIPS and not corpus.stats.has_all_concepts:
            self.background.run_unlisted(Job(JobKind.WARM_UP), corpus.read_concepts)
        return UserLoader(self, name, now, corpus, self._users.one(name, dict))

    def last_history(self, name: str | None) -> History:
        """With no trip, so it may be out of date."""
        last = self._users.one(name, dict).get(_HISTORY)
        return last.value if last else History()


class UserLoader:
    """One reader at one moment. `user[COMPONENT]` gives that part of their model, from the cache or newly fitted."""

    def __init__(self, cache: ModelCache, name: str | None, now: float, corpus: Corpus, cached: Components) -> None:
        self.cache, self.name, self.now = cache, name, now
        self.corpus: Corpus = corpus
        self.settings: Settings = corpus.settings
        self.today = now // DAY * DAY  # what fades slowly is worked out once a day
        self._cached = cached
        self._current: dict[Component[Any], Any] = {}

    def __getitem__[T](self, component: Component[T]) -> T:
        if component not in self._current:
            inputs, last = component.inputs(self), self._cached.get(component)
            value = last.value if last and last.inputs == inputs else component.fit(self, last.value if last else None)
            self._cached[component], self._current[component] = Fitted(inputs, value), value
        current: T = self._current[component]
        return current

    def model(self, needs: Iterable[Component[Any]]) -> UserModel:
        return UserModel(self.name, self.history, self.settings, {component: self[component] for component in needs})

    def assuming(self, history: History, corpus: Corpus | None = None) -> UserLoader:
        """The same reader with another history. No component passes between that model and the cached one."""
        user = UserLoader(self.cache, self.name, self.now, corpus or self.corpus, {})
        user._current[_HISTORY] = history
        return user

    def supposing(self, history: History) -> UserLoader:
        """The same reader after a change that is not stored. It starts from the cached model, and leaves that alone."""
        user = UserLoader(self.cache, self.name, self.now, self.corpus, dict(self._cached))
        user._current[_HISTORY], user.key = history, object()
        return user

    @cached_property
    def key(self) -> Hashable:
        """The user model's: while it stays the same, so does everything that is known of the reader."""
        return self.corpus.revisions, self.today, self.session is not None

    @property
    def history(self) -> History:
        return self[_HISTORY]

    @property
    def session(self) -> Session | None:
        """The reading session, if one is going on."""
        session = self[_LAST_SESSION]
        return session if session.strength(self.now, self.settings) else None

    @cached_property
    def collaborative(self) -> CollaborativeModel | None:
        return self.cache.collaborative.current(self.corpus)

    @property
    def index(self) -> CandidateIndex:
        return self.cache.indexer.current(self.corpus)


def _history(user: UserLoader, _: object) -> History:
    return user.cache.feedback.history(user.name) if user.name and user.corpus.revisions.user else History()


_HISTORY = Component(_history, inputs=lambda user: user.corpus.revisions)
_LAST_SESSION = Component(lambda user, _: Session.last(user.history, user.settings), inputs=lambda user: user.history)
