"""Reads items and concepts for ranking, through caches that are bounded and keyed by revision."""

import threading
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from graphrec.cache import Cache
from graphrec.knowledge import names
from graphrec.model import Item
from graphrec.models.activation import Activation
from graphrec.models.batch import Batch
from graphrec.models.centroids import Centroid
from graphrec.models.features import Features
from graphrec.models.pace import MAX_ITEMS, WINDOW, Pace
from graphrec.models.stats import SAMPLE_SIZE, CorpusStats, key_of
from graphrec.models.vocabulary import Frequencies, Vocabulary
from graphrec.settings import Settings
from graphrec.store import concepts, items, retrieval, rules, spreading
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref
from graphrec.store.revisions import Revisions
from graphrec.store.spreading import Extent

SPREAD_CONCEPTS = 400_000  # in all the spreads that are kept
HOUR = 3600

type SpreadKey = tuple[str, Extent, str]  # the seed, how far it spreads, and the ontology's revision


class CorpusCache:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database, self.settings = database, settings
        self.features: Cache[Ref, Features] = Cache(settings.cached_items)
        self.cards: Cache[Ref, Item] = Cache(settings.cached_items // 5)
        self.spreads: Cache[SpreadKey, Activation] = Cache(SPREAD_CONCEPTS, lambda one: len(one.values))
        self.parsed: Cache[tuple[str | None, ...], list[names.Part]] = Cache(5000)
        self.paces: Cache[Hashable, Pace] = Cache(10)
        self._stats: CorpusStats | None = None
        self._lock = threading.Lock()

    def at(self, now: Revisions) -> Corpus:
        with self._lock:  # Components are refitted for each new CorpusStats, so requests must not each make one.
            if self._stats and self._stats.revisions.lineage != now.lineage:
                self.features.clear()  # They hold the numbers of nodes.
            self._stats = self._stats.updated(now) if self._stats else CorpusStats.of(now, self.settings)
            return Corpus(self.database, self.settings, now, self._stats, self)


@dataclass(frozen=True)
class Corpus:
    """The items and concepts, as of one revision."""

    database: Database
    settings: Settings
    revisions: Revisions
    stats: CorpusStats
    cache: CorpusCache

    def unweighted(self) -> Corpus:
        return replace(self, stats=self.stats.unweighted())

    def features(self, refs: Iterable[Ref]) -> dict[str, Features]:
        """By id, in the order given. An item that has gone is left out."""

        def load(missing: list[Ref]) -> dict[Ref, Features]:
            revisions = dict(missing)
            return {(item, revisions[item]): found for item, found in self.read_features(revisions).items()}

        return {ref[0]: found for ref, found in self.cache.features.many(refs, load).items()}

    def read_features(self, ids: Iterable[str]) -> dict[str, Features]:
        """By id, as they are now, past the cache."""
        return {row[0]: Features.of(row) for row in items.features(self.database, ids)}

    def rows(self, refs: Sequence[Ref]) -> list[Features]:
        """One for each of these items, in their order."""
        features = self.features(refs)
        return [features[item] for item, _ in refs]

    def cards(self, refs: Iterable[Ref], user: str | None) -> dict[str, Item]:
        """Whole items by id, as the user has them, in the order given."""

        def load(missing: list[Ref]) -> dict[Ref, Item]:
            revisions = dict(missing)
            return {(item, revisions[item]): card for item, card in items.by_id(self.database, revisions).items()}

        shared = {item: card for (item, _), card in self.cache.cards.many(refs, load).items()}
        return items.own(self.database, user, shared)

    def usage(self, uris: Iterable[str]) -> dict[str, concepts.Usage]:
        """Labels and item counts of at least these concepts."""
        known = self.stats.usage
        if missing := set(uris).difference(known):
            known.update(dict.fromkeys(missing, concepts.Usage("", 0)) | concepts.usage(self.database, missing))
        return known

    def read_idf(self, batch: Batch) -> Batch:
        """Read what the batch's concept vectors take."""
        if missing := set(batch.distinct).difference(self.stats.idf):
            self.usage(missing)
            self.stats.add_idf(missing)
        return batch

    def read_ancestors(self, items: Iterable[Features], vocabulary: Vocabulary) -> None:
        """Read what encoding these items takes: their concepts and all above them, a level at a time."""
        known = vocabulary.hierarchy.nodes
        found: dict[str, rules.Node] = {}
        level = vocabulary.concepts_to_encode(items).difference(known)
        while level:
            found |= dict.fromkeys(level, rules.Node()) | rules.parents(self.database, level)
            level = {parent for uri in level for parent in found[uri].parents}.difference(known, found)
        known.update(found)  # at once, so that no other thread meets a concept without its parents

    def read_sample(self) -> Batch:
        """Some items that stand for the whole collection. From here on, batches have embeddings."""
        if (sample := self.stats.sample) is not None:
            return sample
        return self.stats.add_sample(list(self.features(retrieval.sample(self.database, SAMPLE_SIZE)).values()))

    def frequencies(self) -> Frequencies:
        if self.stats.frequencies is None:
            self.read_ancestors(sample := self.read_sample(), self.stats.vocabulary)
            self.stats.frequencies = Frequencies.of(self.stats.vocabulary, sample.items)
        return self.stats.frequencies

    def centroids(self, seeds: Iterable[str]) -> dict[str, Centroid]:
        """Those of at least these concepts."""
        known = self.stats.centroids
        if missing := set(seeds).difference(known):
            sample = self.read_idf(self.read_sample())
            known.update({seed: Centroid.of(sample, spread.values) for seed, spread in self.spreads(missing).items()})
        return known

    def pace(self, time: float) -> Pace:
        """That of the weeks up to about this time."""
        end = (time // HOUR + 1) * HOUR
        return self.cache.paces.one(
            (key_of(self.revisions), end),
            lambda: Pace.of(retrieval.outputs(self.database, end - WINDOW, end, MAX_ITEMS), end),
        )

    def spreads(self, seeds: Iterable[str], extent: Extent = "full") -> dict[str, Activation]:
        """What each seed reaches. That depends only on the ontology, so all readers share it."""
        revision = self.revisions.ontology

        def load(keys: list[SpreadKey]) -> dict[SpreadKey, Activation]:
            found = spreading.spread(self.database, self.settings, [key[0] for key in keys], extent)
            return {(seed, extent, revision): Activation.of(reached) for seed, reached in found.items()}

        found = self.cache.spreads.many([(seed, extent, revision) for seed in seeds], load)
        return {key[0]: reached for key, reached in found.items()}

    def under(self, uris: Iterable[str]) -> dict[str, float]:
        """These concepts, and all that lies under them."""
        return {uri: 1.0 for reached in self.spreads(uris, "under").values() for uri in reached.values}

    def parse(self, text: str, user: str | None) -> list[names.Part]:
        """The concepts that a text names, and its other words."""
        # Which learned names a user knows depends on the items and the user's subscriptions.
        key = (text, user, self.revisions.names, self.revisions.items, self.revisions.user)
        return self.cache.parsed.one(key, lambda: names.parse(self.database, text, user))
