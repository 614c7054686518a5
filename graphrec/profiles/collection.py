"""What a process keeps of the graph for ranking. All of it is derived, bounded, and keyed by revision."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from graphrec.annotation.embeddings import Vector, unpack
from graphrec.background import Background
from graphrec.cache import Cache
from graphrec.knowledge import names
from graphrec.model import Item
from graphrec.profiles.activation import Activation
from graphrec.settings import Settings
from graphrec.store import concepts, items, retrieval, spreading
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref
from graphrec.store.revisions import Revisions
from graphrec.store.spreading import Extent

SAMPLE_SIZE = 1000
SPREAD_CONCEPTS = 400_000  # in all the spreads that are kept


@dataclass(eq=False, slots=True)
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
    def of(cls, row: list[Any]) -> Features:
        row[3], row[4], row[-2] = tuple(row[3]), tuple(row[4]), dict(sorted(row[-2]))
        return cls(*row)


class Caches:
    def __init__(self, settings: Settings, home: Path) -> None:
        self.home = home
        self.features: Cache[Ref, Features] = Cache(settings.cached_items)
        self.cards: Cache[Ref, Item] = Cache(settings.cached_items // 5)
        self.usage: Cache[object, dict[str, concepts.Usage]] = Cache(1)
        self.idf: Cache[object, dict[str, float]] = Cache(1)
        self.spreads: Cache[tuple[str, Extent, str], Activation] = Cache(SPREAD_CONCEPTS, lambda one: len(one.values))
        self.parts: Cache[tuple[str | None, ...], list[names.Part]] = Cache(5000)
        self.samples: Cache[object, Sample] = Cache(1)
        self.models: dict[str, Any] = {}  # what a signal has fitted for all readers, under its name


@dataclass(frozen=True, eq=False)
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

    def read_features(self, ids: Iterable[str]) -> dict[str, Features]:
        """By id, as they are now, past the cache."""
        return {row[0]: Features.of(row) for row in items.features(self.database, ids)}

    def _load_features(self, refs: list[Ref]) -> dict[Ref, Features]:
        revisions = dict(refs)
        return {(item, revisions[item]): found for item, found in self.read_features(revisions).items()}

    def usage(self, uris: Iterable[str]) -> dict[str, concepts.Usage]:
        """Labels and item counts of at least these concepts."""
        known = self.caches.usage.one(self.era, dict)
        if missing := set(uris).difference(known):
            known.update(dict.fromkeys(missing, concepts.Usage("", 0)) | concepts.usage(self.database, missing))
        return known

    def idf(self, uris: Iterable[str]) -> dict[str, float]:
        """How much each of at least these concepts tells, from how few items are about it."""
        known = self.caches.idf.one(self.era, dict)
        if missing := set(uris).difference(known):
            usage, total, power = self.usage(missing), self.revisions.item_count + 1, self.settings.idf_power
            known.update({uri: math.log(1 + total / (usage[uri].items + 1)) ** power for uri in missing})
        return known

    def spreads(self, seeds: Iterable[str], *, downward: bool = False, near: bool = False) -> dict[str, Activation]:
        """What each seed reaches. That depends only on the ontology, so all readers share it."""
        revision = self.revisions.ontology
        extent: Extent = "under" if downward else "near" if near else "full"

        def load(keys: list[tuple[str, Extent, str]]) -> dict[tuple[str, Extent, str], Activation]:
            found = spreading.spread(self.database, self.settings, [key[0] for key in keys], extent)
            return {(seed, extent, revision): Activation.of(reached) for seed, reached in found.items()}

        found = self.caches.spreads.many([(seed, extent, revision) for seed in seeds], load)
        return {key[0]: reached for key, reached in found.items()}

    def parts(self, text: str, user: str | None) -> list[names.Part]:
        """The concepts that a text names, and its other words."""
        # Which learned names a user knows depends on the items and the user's subscriptions.
        key = (text, user, self.revisions.names, self.revisions.items, self.revisions.user)
        return self.caches.parts.one(key, lambda: names.parse(self.database, text, user))

    @cached_property
    def era(self) -> object:
        """The key to statistics of the whole: new when a small collection changes, or a twentieth of a large one."""
        now = self.revisions
        if now.item_count < SAMPLE_SIZE:
            return now.items, now.names, now.ontology
        growth = int(math.log(now.item_count, 1.05))
        return now.lineage, now.ontology, growth, 20 * now.serial // 1.05**growth

    @cached_property
    def sample(self) -> Sample:
        return self.caches.samples.one(
            self.era, lambda: Sample(list(self.features(retrieval.sample(self.database, SAMPLE_SIZE)).values()))
        )
