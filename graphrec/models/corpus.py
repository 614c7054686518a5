"""Reads items and concepts for ranking, through caches that are bounded and keyed by revision."""

import threading
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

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
from graphrec.store.retrieval import Page, Ref, View
from graphrec.store.revisions import Revisions
from graphrec.store.rows import batched
from graphrec.store.spreading import Extent

SPREAD_CONCEPTS = 200_000  # in all the spreads that are kept
CARD_CHARACTERS = 2000  # what a cached item counts for, besides its article
HOUR = 3600

type SpreadKey = tuple[str, Extent, str]  # the seed, how far it spreads, and the ontology's revision


class CorpusCache:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database, self.settings = database, settings
        self._latest_features: Cache[Ref, Features] = Cache(settings.cached_items)
        # Those, and the older ones that models still hold.
        self.features: WeakValueDictionary[Ref, Features] = WeakValueDictionary()
        self.by_node: WeakValueDictionary[int, Features] = WeakValueDictionary()  # in any revision
        self.cards: Cache[Ref, Item] = Cache(CARD_CHARACTERS * settings.cached_items // 5, _card_size)
        self.spreads: Cache[SpreadKey, Activation] = Cache(SPREAD_CONCEPTS, lambda one: len(one.values))
        self.parsed: Cache[tuple[str | None, ...], list[names.Part]] = Cache(5000)
        self.other_words: Cache[str, str] = Cache(1000)  # see ranking/lookup.py
        self.paces: Cache[Hashable, Pace] = Cache(10)
        self.latest: Revisions | None = None
        self._stats: CorpusStats | None = None
        self._lock = threading.Lock()

    def at(self, now: Revisions) -> Corpus:
        with self._lock:  # Components are refitted for each new CorpusStats, so requests must not each make one.
            if self._stats and self._stats.revisions.lineage != now.lineage:
                for held in (self._latest_features, self.features, self.by_node):
                    held.clear()  # They hold the numbers of nodes.
            self._stats = self._stats.updated(now) if self._stats else CorpusStats.of(now, self.settings)
            self.latest = now
            return Corpus(self.database, self.settings, now, self._stats, self)

    def keep(self, features: Mapping[Ref, Features]) -> None:
        self._latest_features.keep(features)
        self.features.update(features)
        self.by_node.update({item.node: item for item in features.values()})


def _card_size(item: Item) -> int:
    return CARD_CHARACTERS + len(item.content) + len(item.html)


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
        found = {ref: self.cache.features.get(ref) for ref in refs}
        if missing := dict(ref for ref, item in found.items() if item is None):
            self.cache.keep(read := {(item, missing[item]): one for item, one in self.read_features(missing).items()})
            found |= read
        return {ref[0]: item for ref, item in found.items() if item}

    def read_features(self, ids: Iterable[str]) -> dict[str, Features]:
        """By id, as they are now, past the cache."""
        return {row[0]: Features.of(row) for row in items.features(self.database, ids)}

    def rows(self, refs: Sequence[Ref]) -> list[Features]:
        """One for each of these items, in their order."""
        features = self.features(refs)
        return [features[item] for item, _ in refs]

    def cards(self, refs: Iterable[Ref], user: str | None) -> dict[str, Item]:
        """Whole items by id, as the user has them, in the order given."""
        return self.page(View(self.database, user), refs).cards

    def page(self, view: View, refs: Iterable[Ref], stories: Iterable[str] = (), uris: Iterable[str] = ()) -> Page:
        """The `cards` of these items, with the reports of some stories. Some concepts' `usage` is read on the way."""
        page, unknown = Page({}, {}, {}, self.stats.usage), set(uris).difference(self.stats.usage)
        for batch in batched(refs, items.READ_BATCH):
            cards = self.cache.cards.held(batch)
            missing = dict(ref for ref in batch if ref not in cards)
            # Only the items of feeds differ between users.
            features = zip(batch, map(self.cache.features.get, batch), strict=True)
            owned = (ref[0] for ref, item in features if view.user and (item is None or item.feed))
            read = view.page(missing, owned, stories, unknown)
            self.cache.cards.keep(new := {(item, missing[item]): card for item, card in read.cards.items()})
            cards |= new
            page.cards.update(
                {ref[0]: items.with_own(cards[ref], read.own.get(ref[0])) for ref in batch if ref in cards}
            )
            page.reports.update(read.reports)
            page.usage.update(dict.fromkeys(unknown, concepts.UNKNOWN) | read.usage)
            stories, unknown = (), set()
        return page

    def usage(self, uris: Iterable[str]) -> dict[str, concepts.Usage]:
        """Labels and item counts of at least these concepts."""
        known = self.stats.usage
        if missing := set(uris).difference(known):
            known.update(dict.fromkeys(missing, concepts.UNKNOWN) | concepts.usage(self.database, missing))
        return known

    def read_idf(self, batch: Batch) -> Batch:
        """Read what the batch's concept vectors take."""
        self._read_idf(batch.distinct)
        return batch

    def read_ancestors(self, items: Iterable[Features], vocabulary: Vocabulary) -> None:
        """Read what encoding these items takes: their concepts and all above them."""
        self._read_ancestors(vocabulary.concepts_to_encode(items), vocabulary)

    def read_concepts(self) -> None:
        """Both, for every item at once. Otherwise most searches would meet some concept that takes a trip."""
        self.stats.has_all_concepts = True
        for uris in batched(concepts.in_use(self.database), items.READ_BATCH):
            self._read_idf(uris)
            self._read_ancestors(uris, self.stats.vocabulary)

    def _read_idf(self, uris: Iterable[str]) -> None:
        if missing := set(uris).difference(self.stats.idf):
            self.stats.trips += 1
            self.usage(missing)
            self.stats.add_idf(missing)

    def _read_ancestors(self, uris: Iterable[str], vocabulary: Vocabulary) -> None:
        known = vocabulary.hierarchy.nodes
        found: dict[str, rules.Node] = {}
        level = set(uris).difference(known)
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

    def note_leaves(self, uris: Iterable[str]) -> None:
        """Nothing lies under these, so finding that takes no traversal."""
        revision = self.revisions.ontology
        self.cache.spreads.keep({(uri, "under", revision): Activation.unspread({uri: 1.0}) for uri in uris})

    def under(self, uris: Iterable[str]) -> dict[str, float]:
        """These concepts, and all that lies under them."""
        return {uri: 1.0 for reached in self.spreads(uris, "under").values() for uri in reached.values}

    def parse(self, text: str, user: str | None) -> list[names.Part]:
        """The concepts that a text names, and its other words."""
        # Which learned names a user knows depends on the items and the user's subscriptions.
        key = (text, user, self.revisions.names, self.revisions.items, self.revisions.user)
        return self.cache.parsed.one(key, lambda: names.parse(self.database, text, user))
