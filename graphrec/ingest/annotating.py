"""Annotates the items that are labelled Changed. The label survives a crash, so the next import finishes the job."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice, pairwise
from pathlib import Path

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.embeddings import Vector, embed_items, pack, unpack
from graphrec.annotation.language import item_language
from graphrec.annotation.parallel import Mapper, thread_map
from graphrec.background import Background
from graphrec.ingest.external import pending_items
from graphrec.ingest.languages import Languages
from graphrec.ingest.stories import BATCH as STORY_BATCH
from graphrec.ingest.stories import cluster_next
from graphrec.knowledge.associations import associate
from graphrec.knowledge.library import Library
from graphrec.knowledge.population import Population
from graphrec.model import Mention
from graphrec.runtime.memory import return_freed_memory
from graphrec.runtime.progress import progress
from graphrec.settings import Settings
from graphrec.store import items, stories
from graphrec.store.items import Annotated, Pending, Preannotated
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import batched

BATCH = 500
PART = 50  # items that one thread links at once; a long article's words take half a megabyte
ROUND = 100_000  # items that are listed at once


class Annotating:
    def __init__(self, library: Library, home: Path, settings: Settings, background: Background) -> None:
        self._database = library.database
        self._settings = settings
        self._background = background
        self._annotators = Annotators(library.database, home, settings)
        self._population = Population(library.database, background, self._annotators)
        self.languages = Languages(library, settings)
        self._lock = threading.Lock()

    def mentions(self, text: str) -> list[Mention]:
        return self._annotators.current().mentions(text)

    def catch_up(self) -> None:
        """Return once no item waits to be annotated, or for its story.

        Embeddings take most of the time, so a backlog is first annotated without them, and ranks by concept meanwhile.
        """
        with self._lock:
            self._database.synchronise()  # What waits may have been written by the parent of this process.
            waiting = current_revisions(self._database).changed_count
            if waiting > BATCH:
                with progress("Finding concepts", waiting) as advance:
                    for batch in self._batches(key for key, _ in items.changed(self._database, waiting)):
                        self._preannotate([one for one in batch if one.unlinked and not one.embedding])
                        advance(len(batch))
            self._annotate_changed(waiting)
            if not self._background.closing and (waiting := self.languages.mark_provisional()):
                self._annotate_changed(waiting)
            with progress("Grouping into stories", stories.count_unclustered(self._database)) as advance:
                while not self._background.closing and (done := cluster_next(self._database, self._settings)):
                    advance(done)
            associate(self._database, self._annotators)

    def _annotate_changed(self, count: int) -> None:
        with progress("Annotating", count) as advance:
            while not self._background.closing and (times := dict(items.changed(self._database, ROUND))):
                self._annotate_all(times, advance)

    def _batches(self, keys: Iterable[str]) -> Iterator[list[Pending]]:
        for batch in batched(keys, BATCH):
            if self._background.closing:
                return
            yield pending_items(self._database, batch)

    def _preannotate(self, batch: list[Pending]) -> None:
        if batch:
            ontology, weigh = current_revisions(self._database).ontology, self._annotators.current().quick_weights
            rows = [Preannotated(one.item.id, one.revision, list(weigh(one.item).items())) for one in batch]
            items.preannotate(self._database, rows, ontology)

    def _annotate_all(self, times: Mapping[str, int], advance: Callable[[int], None]) -> None:
        """The next batch's embeddings are computed while this one is linked, stored and grouped into stories.

        Names are learned first and the earliest items go first, so later batches hold nothing that a story waits for.
        """
        reserved = 1 if self._background.deferring else 0  # for requests
        with thread_map(reserved) as embedders, thread_map(reserved) as linkers:
            batches = filter(None, self._batches(sorted(times, key=times.__getitem__)))
            started = (self._embedding(batch, embedders) for batch in batches)
            first = iter(list(islice(started, 1)))
            for batch in self._batches(times):
                self._population.learn([one.item for one in batch], self._settings)
            for (batch, vectors), (following, _) in pairwise(chain(first, started, [([], iter(()))])):
                if self._background.closing:
                    return
                self._annotate(batch, vectors, linkers)
                if following and len(times) < ROUND:
                    self._cluster_whole_batches()
                advance(len(batch))

    def _cluster_whole_batches(self) -> None:
        """The rest wait for later items, so the stories are those that grouping all at the end would give."""
        for _ in range(stories.count_unclustered(self._database) // STORY_BATCH):
            cluster_next(self._database, self._settings)

    def _embedding(self, batch: list[Pending], embedders: Mapper) -> tuple[list[Pending], Iterator[Vector]]:
        """The batch without the embeddings that can be bettered, and a vector for each item that then has none."""
        understood = self.languages.note([one.item for one in batch])
        batch = [_reconsidered(one, understood) for one in batch]
        return batch, embed_items([one.item for one in batch if not one.embedding], understood, embedders)

    def _annotate(self, batch: list[Pending], vectors: Iterator[Vector], linkers: Mapper) -> None:
        """`vectors` has one for each item that has no embedding yet."""
        database, texts = self._database, [one.item for one in batch]
        embeddings = [one.embedding or pack(next(vectors)) for one in batch]
        ontology = current_revisions(database).ontology
        # With a large ontology, linking is mostly embedding the definitions of senses.
        parts = batched(texts, PART), batched(unpack(embeddings), PART)
        weights = chain.from_iterable(linkers(self._annotators.current().weights, *parts))
        annotated = [
            Annotated.of(one, packed, concepts, item_language(one.item))
            for one, packed, concepts in zip(batch, embeddings, weights, strict=True)
        ]
        items.annotate(database, annotated, ontology)
        return_freed_memory()  # before the stories' matrices take theirs


def _reconsidered(one: Pending, understood: tuple[str, ...]) -> Pending:
    """Drops a provisional embedding that can be replaced, and says whether the one to be stored is provisional."""
    language = item_language(one.item)
    if language in understood:
        return one._replace(embedding=None if one.provisional else one.embedding, provisional=False)
    return one._replace(provisional=language != "en" and (one.provisional or not one.embedding))
