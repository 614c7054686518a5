"""What a process keeps of the graph for ranking. All of it is derived, bounded, and keyed by revision."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from graphrec.annotation.embeddings import Vector, unpack
from graphrec.background import Background
from graphrec.cache import Cache
from graphrec.knowledge import names
from graphrec.model import Item
from graphrec.settings import Settings
from graphrec.store import concepts, items, retrieval, spreading
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref
from graphrec.store.revisions import Revisions
from graphrec.store.spreading import Extent, Reached

SAMPLE_SIZE = 1000


@dataclass(eq=False)
class Features:
    """What the signals know of an item. Times are seconds since the epoch."""

    id: str
    title: str
    summary: str
    authors: tuple[str, ...]
    tags: tuple[str, ...]
    section: str | None
    source: str | None
    feed: str | None
    story: str | None
    published: float | None
    time: float  # when it was published, or else first seen
    concepts: dict[str, float]
    embedding: bytes | None
    derived: dict[str, Any] = field(default_factory=dict)  # where a signal keeps what it works out from the above

    @classmethod
    def of(cls, row: list[Any]) -> "Features":
        values: list[Any] = [tuple(value) if isinstance(value, list) else value for value in row[:-2]]
        values += [dict(sorted(row[-2])), row[-1]]
        return cls(*values)


class Caches:
    def __init__(self, settings: Settings) -> None:
        self.features: Cache[Ref, Features] = Cache(settings.cached_items)
        self.cards: Cache[Ref, Item] = Cache(settings.cached_items // 5)
        self.usage: Cache[tuple[str, str], dict[str, concepts.Usage]] = Cache(1)
        self.spreads: Cache[tuple[str, Extent, str], Reached] = Cache(3000)
        self.parts: Cache[tuple[str | None, ...], list[names.Part]] = Cache(5000)
        self.samples: Cache[object, Sample] = Cache(1)
        self.models: dict[str, Any] = {}  # what a signal has fitted for all readers, under its name


@dataclass(frozen=True)
class Sample:
    """Some items that stand for the whole collection."""

    items: list[Features]
    derived: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def centre(self) -> Vector:
        """The mean embedding, shrunk while there are too few items to tell what they all share."""
        total: Vector = unpack([item.embedding for item in self.items]).sum(axis=0) / (len(self.items) + 20)
        return total


@dataclass(frozen=True)
class Collection:
    """The items and concepts, as of one revision."""

    database: Database
    settings: Settings
    revisions: Revisions
    caches: Caches
    background: Background

    def features(self, refs: Iterable[Ref]) -> dict[str, Features]:
        """By id, in the order given."""
        return {ref[0]: found for ref, found in self.caches.features.many(refs, self._load_features).items()}

    def _load_features(self, refs: list[Ref]) -> dict[Ref, Features]:
        revisions = dict(refs)
        return {(row[0], revisions[row[0]]): Features.of(row) for row in items.features(self.database, revisions)}

    def usage(self, uris: Iterable[str]) -> dict[str, concepts.Usage]:
        """Labels and item counts of at least these concepts."""
        known = self.caches.usage.one((self.revisions.names, self.revisions.items), dict)
        if missing := set(uris).difference(known):
            known.update(dict.fromkeys(missing, concepts.Usage("", 0)) | concepts.usage(self.database, missing))
        return known

    def idf(self, uris: Iterable[str]) -> dict[str, float]:
        """How much each concept tells, from how few items are about it."""
        wanted = set(uris)
        usage, total, power = self.usage(wanted), self.revisions.item_count + 1, self.settings.idf_power
        return {uri: math.log(1 + total / (usage[uri].items + 1)) ** power for uri in wanted}

    def spreads(self, seeds: Iterable[str], *, downward: bool = False, near: bool = False) -> dict[str, Reached]:
        """What each seed reaches. That depends only on the ontology, so all readers share it."""
        revision = self.revisions.ontology
        extent: Extent = "under" if downward else "near" if near else "full"

        def load(keys: list[tuple[str, Extent, str]]) -> dict[tuple[str, Extent, str], Reached]:
            found = spreading.spread(self.database, self.settings, [key[0] for key in keys], extent)
            return {(seed, extent, revision): reached for seed, reached in found.items()}

        found = self.caches.spreads.many([(seed, extent, revision) for seed in seeds], load)
        return {key[0]: reached for key, reached in found.items()}

    def parts(self, text: str, user: str | None) -> list[names.Part]:
        """The concepts that a text names, and its other words."""
        # Which learned names a user knows depends on the items and the user's subscriptions.
        key = (text, user, self.revisions.names, self.revisions.items, self.revisions.user)
        return self.caches.parts.one(key, lambda: names.parse(self.database, text, user))

    @property
    def sample(self) -> Sample:
        """Taken again when a small collection changes, or a twentieth of a large one is new or newly annotated."""
        now, size = self.revisions, self.revisions.item_count
        key = (
            now.items
            if size < SAMPLE_SIZE
            else (now.ontology, int(math.log(size, 1.05)), 20 * now.changed_count // size)
        )
        return self.caches.samples.one(
            key, lambda: Sample(list(self.features(retrieval.sample(self.database, SAMPLE_SIZE)).values()))
        )
