"""One user's history, and what follows from it, as of one revision."""

import math
import time
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from graphrec.background import Background
from graphrec.cache import Cache
from graphrec.model import Interest
from graphrec.profiles.activation import Activation
from graphrec.profiles.attention import Glance, attended
from graphrec.profiles.batch import Batch
from graphrec.profiles.collection import Caches, Collection
from graphrec.profiles.context import Context, context_of, fading, last_session
from graphrec.profiles.interests import Interests, shares_of
from graphrec.profiles.learned import learned_interests, tag_interests
from graphrec.profiles.lessons import DAY, Lesson, lessons
from graphrec.settings import Settings
from graphrec.store import lucene, spreading, users
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref, View
from graphrec.store.revisions import current_revisions
from graphrec.store.users import Feedback, History

PHRASE_MATCHES = 1000


class Reader:
    def __init__(
        self, name: str | None, collection: Collection, history: History, lasting: dict[Hashable, Any], now: float
    ) -> None:
        self.name = name
        self.collection = collection
        self.settings = collection.settings
        self.history = history
        self.lasting = lasting  # outlives this revision, for models that are updated rather than rebuilt
        self._now = now
        self.today = now // DAY * DAY  # what fades slowly is worked out once a day
        self._derived: dict[Hashable, Any] = {}

    def holds_at(self, now: float) -> bool:
        """Whether learned interests are the same then: they fade by the day, and take in a session once it is over."""
        return now // DAY == self._now // DAY and self._in_session(now) == self._in_session(self._now)

    def _in_session(self, now: float) -> bool:
        return bool(self.session) and fading(now - self.session[-1][1], self.settings) > 0

    def derive[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this revision of the reader and the collection."""
        if key not in self._derived:
            self._derived[key] = compute()
        value: T = self._derived[key]
        return value

    def keep[T](self, name: Hashable, basis: object, compute: Callable[[], T]) -> T:
        """Compute something once for as long as its basis stays equal, whatever else changes."""
        kept: tuple[object, T] | None = self.lasting.get(name)
        if kept is None or kept[0] != basis:
            kept = self.lasting[name] = (basis, compute())
        return kept[1]

    def batch(self, feedback: Iterable[Feedback]) -> Batch:
        """The items that this feedback is about, in its order."""
        return Batch.of(self.collection, [one.item for one in feedback])

    @cached_property
    def lessons(self) -> list[Lesson]:
        return lessons(self.history, self.settings)

    @cached_property
    def taught(self) -> Batch:
        """The item of each lesson."""
        return self.batch(lesson.feedback for lesson in self.lessons)

    @cached_property
    def learned(self) -> list[Interest]:
        """The interests that follow from feedback and tags, but for those that the user has stated."""
        if self.settings.as_published:
            return []
        start = self.session[0][1] if self._in_session(self._now) else math.inf
        past = [lesson for lesson in self.lessons if lesson.explicit or lesson.feedback.time < start]
        found = self.keep("learned", (past, self.today), lambda: learned_interests(self.collection, past, self.today))
        tagged = tag_interests(self.collection, self.name, self.history.tags, self.today)
        by_uri = {interest.uri: interest for interest in sorted([*found, *tagged], key=lambda one: one.weight)}
        stated = {interest.uri for interest in self.history.interests}
        return [interest for interest in reversed(by_uri.values()) if interest.uri not in stated]

    @cached_property
    def interests(self) -> Interests:
        held = (*self.history.interests, *self.learned)
        phrases = [shares_of(self.collection, self.name, interest.label) for interest in held if not interest.uri]
        basis = (held, phrases, self.collection.revisions.ontology)
        return self.keep("interests", basis, lambda: Interests(self.collection, self.name, held))

    @cached_property
    def sections(self) -> list[str]:
        """Those of the items that the reader may see, and of their subscriptions."""
        found = {*View(self.collection.database, self.name).sections(), *self.history.folders.values()}
        return sorted(sorted(found), key=str.lower)

    def phrase_matches(self, phrase: str) -> dict[Ref, float]:
        """The items that have all of a phrase's words, with their full-text scores."""
        query, view = lucene.text_query(*lucene.terms(phrase)), View(self.collection.database, self.name)
        return self.derive(("phrase", phrase), lambda: view.search(query, PHRASE_MATCHES))

    @cached_property
    def session(self) -> list[tuple[float, float, Feedback | str]]:
        """The items opened and the queries made in the latest session, each with its share and its time."""
        history = self.history
        requests: list[tuple[float, Feedback | str]] = [(opened.time, opened) for opened in history.opened]
        requests += [(at, text) for text, at in history.searched]
        cleared = history.context_cleared
        return last_session([one for one in requests if cleared is None or one[0] > cleared], self.settings)

    @cached_property
    def _glances(self) -> list[Glance]:
        opened = self.batch(request for _, _, request in self.session if isinstance(request, Feedback))
        items = ((opened.vector(row), opened.meanings[row]) for row in range(len(opened)))
        return [
            Glance(share, shares_of(self.collection, self.name, request), None)
            if isinstance(request, str)
            else Glance(share, *next(items))
            for share, _, request in self.session
        ]

    @cached_property
    def context(self) -> Context:
        requests = [(glance.share, glance.concepts) for glance in self._glances]
        return context_of(requests, self.session[-1][1] if requests else -math.inf, self.settings)

    @cached_property
    def attended(self) -> dict[str, float]:
        """The stated interests' concepts that the session is about, each with how surely."""
        interests = self.interests
        liked = interests.likes.plain.values
        stated = {uri: weight for uri, weight in liked.items() if not interests.sources[uri].learned}
        return {} if self.settings.as_published else attended(self.collection, stated, self._glances)

    @cached_property
    def attention(self) -> Activation:
        """Their expansion. What the reader wants less of gains nothing from being in it."""
        found = Activation.combined(self.attended, self.collection.spreads(self.attended))
        liked = {uri: value for uri, value in found.values.items() if self.interests.expanded[uri] > 0}
        return Activation(liked, found.paths)

    def focus(self, *, personal: bool, expanded: bool) -> Activation:
        """The intersection of the context with the profile, or the context alone if not `personal`."""

        def intersect() -> Activation:
            profile = {} if not personal else self.interests.expanded if expanded else self.interests.plain
            database, concepts = self.collection.database, self.context.concepts
            return Activation.of(spreading.intersect(database, self.settings, concepts, profile, expand=expanded))

        if not self.context.concepts:
            return Activation()
        basis = self.context.concepts, self.collection.revisions.ontology, personal and self.interests
        return self.keep(("focus", personal, expanded), basis, intersect)


class Readers:
    """Gives each user's Reader, built anew only when something that it depends on has changed."""

    def __init__(self, database: Database, settings: Settings, background: Background, home: Path) -> None:
        self._database = database
        self._settings = settings
        self._background = background
        self.caches = Caches(settings, home)
        self._lasting: Cache[str | None, dict[Hashable, Any]] = Cache(200)

    def get(self, name: str | None, now: float | None = None) -> Reader:
        now = time.time() if now is None else now
        revisions = current_revisions(self._database, name)
        lasting = self._lasting.one(name, dict)
        reader: Reader | None = lasting.get("reader")
        if reader is None or reader.collection.revisions != revisions or not reader.holds_at(now):
            history = users.history(self._database, name) if name and revisions.user else History()
            collection = Collection(self._database, self._settings, revisions, self.caches, self._background)
            reader = lasting["reader"] = Reader(name, collection, history, lasting, now)
        return reader
