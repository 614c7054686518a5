"""Annotates the items that are labelled Changed. The label survives a crash, so the next import finishes the job."""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.embeddings import Vector, embed_all, item_text, pack, unpack
from graphrec.annotation.language import item_language
from graphrec.annotation.parallel import Mapper, thread_map
from graphrec.background import Background
from graphrec.ingest.external import pending_items
from graphrec.ingest.languages import note_languages
from graphrec.ingest.stories import cluster_next
from graphrec.knowledge.associations import associate
from graphrec.knowledge.population import Population
from graphrec.runtime.progress import progress
from graphrec.settings import Settings
from graphrec.store import items, stories
from graphrec.store.database import Database
from graphrec.store.items import Annotated, Pending, Preannotated
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import batched

BATCH = 500
PART = 50  # items that one thread links at once; a long article's words take half a megabyte
ROUND = 20_000  # items that are listed at once


class Annotating:
    def __init__(self, database: Database, settings: Settings, background: Background, annotators: Annotators) -> None:
        self._database = database
        self._settings = settings
        self._background = background
        self.annotators = annotators
        self.population = Population(database, background, annotators)
        self._lock = threading.Lock()

    def catch_up(self) -> None:
        """Return once no item waits to be annotated, or for its story.

        Embeddings take most of the time, so a backlog is first annotated without them, and ranks by concept meanwhile.
        """
        with self._lock:
            waiting = current_revisions(self._database).changed_count
            if waiting > BATCH:
                with progress("Finding concepts", waiting) as advance:
                    for batch in self._batches(items.changed(self._database, waiting)):
                        self._preannotate([one for one in batch if one.unlinked and not one.embedding])
                        advance(len(batch))
            with progress("Annotating", waiting) as advance:
                while not self._background.closing and (keys := list(items.changed(self._database, ROUND))):
                    self._annotate_all(keys, advance)
            with progress("Grouping into stories", stories.count_unclustered(self._database)) as advance:
                while not self._background.closing and (done := cluster_next(self._database, self._settings)):
                    advance(done)
            associate(self._database, self.annotators)

    def _batches(self, keys: Iterable[str]) -> Iterator[list[Pending]]:
        for batch in batched(keys, BATCH):
            if self._background.closing:
                return
            yield pending_items(self._database, batch)

    def _preannotate(self, batch: list[Pending]) -> None:
        if batch:
            ontology, weigh = current_revisions(self._database).ontology, self.annotators.current().quick_weights
            rows = [Preannotated(one.item.id, one.revision, list(weigh(one.item).items())) for one in batch]
            items.preannotate(self._database, rows, ontology)

    def _annotate_all(self, keys: list[str], advance: Callable[[int], None]) -> None:
        """The next batch's embeddings are computed while this one is linked and stored."""
        # While serving, one core is left for requests and one for this thread.
        reserved = 2 if self._background.deferring else 0
        with thread_map(reserved) as embedders, thread_map(reserved) as linkers:
            started = (
                (batch, embed_all([item_text(one.item) for one in batch if not one.embedding], embedders))
                for batch in filter(None, self._batches(keys))
            )
            for (batch, vectors), _ in pairwise(chain(started, [([], iter(()))])):
                if self._background.closing:
                    return
                self._annotate(batch, vectors, linkers)
                advance(len(batch))

    def _annotate(self, batch: list[Pending], vectors: Iterator[Vector], linkers: Mapper) -> None:
        """`vectors` has one for each item that has no embedding yet."""
        database, texts = self._database, [one.item for one in batch]
        note_languages(database, texts)
        self.population.learn(texts, self._settings)
        embeddings = [one.embedding or pack(next(vectors)) for one in batch]
        ontology = current_revisions(database).ontology
        # With a large ontology, linking is mostly embedding the definitions of senses.
        parts = batched(texts, PART), batched(unpack(embeddings), PART)
        weights = chain.from_iterable(linkers(self.annotators.current().weights, *parts))
        annotated = [
            Annotated.of(one, packed, concepts, item_language(one.item))
            for one, packed, concepts in zip(batch, embeddings, weights, strict=True)
        ]
        items.annotate(database, annotated, ontology)
