"""Where methods are tried: the product's own signals, on readers that exist only in memory."""

from collections.abc import Hashable, Iterable
from dataclasses import asdict, replace
from typing import Any
from uuid import uuid4

from graphrec.background import Background
from graphrec.evaluation.methods import Method
from graphrec.graph import Graph
from graphrec.profiles.collection import Caches, Collection
from graphrec.profiles.reader import Reader
from graphrec.ranking.scoring import Scored
from graphrec.signals import Batch, Request
from graphrec.store import crowd
from graphrec.store.retrieval import Ref
from graphrec.store.revisions import current_revisions
from graphrec.store.snapshot import Snapshot
from graphrec.store.users import History

OF_ITEMS_ALONE = ("hierarchy", "vocabularies", "sketches")  # any other model may have seen feedback


class Bench:
    """Its caches are its own, so no model passes between an experiment and the live graph."""

    def __init__(self, graph: Graph) -> None:
        self.database = graph.engine.database
        self.ranker = graph.engine.ranker
        self.snapshot = Snapshot(self.database)
        self._settings = replace(graph.settings, as_published=False)
        self._revisions = current_revisions(self.database)
        self._caches = {as_published: Caches(self._settings, graph.engine.home) for as_published in (False, True)}

    @property
    def settings(self) -> dict[str, Any]:
        """Those in words, such as hosts and a contact, have no bearing on a score and stay out of reports."""
        return {name: value for name, value in asdict(self._settings).items() if not isinstance(value, str)}

    def start(self, snapshot: Snapshot) -> None:
        """From now on, all that readers have done is what this snapshot is told."""
        self.snapshot = snapshot
        for caches in self._caches.values():
            caches.models = {name: model for name, model in caches.models.items() if name in OF_ITEMS_ALONE}

    def forget_rules(self) -> None:
        """So that the next reader learns from nothing, and is timed for it."""
        self.snapshot.theories.clear()
        for caches in self._caches.values():
            caches.models.pop("rules", None)

    def collection(self, as_published: bool) -> Collection:
        settings = replace(self._settings, as_published=as_published)
        revisions = self._revisions._replace(user=str(uuid4()), user_count=crowd.census(self.snapshot).users)
        return Collection(self.snapshot, settings, revisions, self._caches[as_published], Background())

    def reader(
        self,
        name: str | None,
        history: History,
        now: float,
        as_published: bool,
        lasting: dict[Hashable, Any] | None = None,
    ) -> Reader:
        return Reader(name, self.collection(as_published), history, {} if lasting is None else lasting, now)

    def score(self, method: Method, reader: Reader, now: float, items: Iterable[Ref]) -> Scored:
        batch = Batch(reader.collection, reader.collection.features(items).values())
        return Scored(request(method, reader, now), batch, self.ranker.signals)


def request(method: Method, reader: Reader, now: float) -> Request:
    return Request(reader, frozenset(method.use), method.weights, now)
