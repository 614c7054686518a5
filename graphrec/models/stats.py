"""Statistics of the whole collection, which all readers share."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

from graphrec.annotation.embeddings import Vector, unpack
from graphrec.models.batch import Batch
from graphrec.models.centroids import Centroid
from graphrec.models.features import Features
from graphrec.models.terms import Hierarchy
from graphrec.models.vocabulary import Frequencies, Vocabulary
from graphrec.settings import Settings
from graphrec.store.concepts import Usage
from graphrec.store.revisions import Revisions

SAMPLE_SIZE = 1000


def key_of(now: Revisions) -> Hashable:
    """New whenever a small collection changes, and once a twentieth of a large one has."""
    if now.item_count < SAMPLE_SIZE:
        return now.lineage, now.items, now.names, now.ontology
    growth = int(math.log(now.item_count, 1.05))
    return now.lineage, now.ontology, growth, 20 * now.serial // 1.05**growth


@dataclass(eq=False)
class CorpusStats:
    """`Corpus` adds each entry when it is first needed, so that a command starts quickly. It never changes one."""

    revisions: Revisions
    settings: Settings
    vocabularies: dict[bool, Vocabulary]  # by `as_published`
    weighted: bool = True  # whether rare concepts and words count for more
    usage: dict[str, Usage] = field(default_factory=dict)
    idf: dict[str, float] = field(default_factory=dict)
    centroids: dict[str, Centroid] = field(default_factory=dict)
    centre: Vector | None = None  # the sample's mean embedding
    sample: Batch | None = None
    frequencies: Frequencies | None = None  # of terms in the sample
    trips: int = 0  # that were made for the IDF of a few concepts
    has_all_concepts: bool = False

    @classmethod
    def of(cls, revisions: Revisions, settings: Settings) -> CorpusStats:
        hierarchy = Hierarchy()
        return cls(revisions, settings, {way: Vocabulary(hierarchy, as_published=way) for way in (False, True)})

    def updated(self, now: Revisions) -> CorpusStats:
        """These statistics while their key holds, and then new ones."""
        if now.ontology != self.revisions.ontology or any(one.is_full for one in self.vocabularies.values()):
            return CorpusStats.of(now, self.settings)
        return self if key_of(now) == key_of(self.revisions) else CorpusStats(now, self.settings, self.vocabularies)

    def unweighted(self) -> CorpusStats:
        """Statistics that tell nothing of the items: every concept is as rare as any other, and the sample is empty."""
        plain = replace(self, weighted=False, idf={}, centroids={}, frequencies=None)
        plain.add_sample([])
        return plain

    @property
    def vocabulary(self) -> Vocabulary:
        return self.vocabularies[self.settings.as_published]

    def batch(self, items: Iterable[Features]) -> Batch:
        return Batch(items, self.idf, self.centre)

    def add_idf(self, uris: Iterable[str]) -> None:
        """For concepts whose usage is known."""
        total, power = self.revisions.item_count + 1, self.settings.idf_power if self.weighted else 0
        self.idf.update({uri: math.log(1 + total / (self.usage[uri].items + 1)) ** power for uri in uris})

    def add_sample(self, items: list[Features]) -> Batch:
        # The mean is shrunk while there are too few items to tell what they all share.
        self.centre = unpack([item.embedding for item in items]).sum(axis=0) / (len(items) + 20)
        self.sample = self.batch(items)
        return self.sample
