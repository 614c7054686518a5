"""Annotates the items that are labelled Changed. The label survives a crash, so the next import finishes the job."""

import threading
from collections.abc import Iterator

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.embeddings import Vector, embedding, gist, pack, unpack
from graphrec.background import Background
from graphrec.ingest.stories import assign_stories
from graphrec.knowledge.population import populate
from graphrec.runtime.progress import progress
from graphrec.settings import Settings
from graphrec.store import items
from graphrec.store.database import Database
from graphrec.store.items import Annotated, Pending
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import batched

BATCH = 500
AHEAD = 4 * BATCH  # items whose meaning is worked out while earlier ones are linked and stored


class Annotating:
    def __init__(self, database: Database, settings: Settings, background: Background, annotators: Annotators) -> None:
        self._database = database
        self._settings = settings
        self._background = background
        self.annotators = annotators
        self._lock = threading.Lock()

    def catch_up(self) -> None:
        """Return once no item waits to be annotated."""
        with self._lock:
            pending, waiting = items.pending(self._database, AHEAD)
            with progress("Annotating", waiting) as advance:
                while pending:
                    with embedding([gist(one.item) for one in pending if not one.embedding]) as vectors:
                        for batch in batched(pending, BATCH):
                            if self._background.closing:
                                return
                            self._annotate(batch, vectors)
                            advance(len(batch))
                    pending, _ = items.pending(self._database, AHEAD)

    def _annotate(self, batch: list[Pending], vectors: Iterator[Vector]) -> None:
        """`vectors` has one for each item that has no embedding yet."""
        database, texts = self._database, [one.item for one in batch]
        populate(database, self._settings, self._background, self.annotators.current().lexicon, texts)
        embeddings = [one.embedding or pack(next(vectors)) for one in batch]
        ontology = current_revisions(database).ontology
        weights = self.annotators.current().weights(texts, list(unpack(embeddings)))
        annotated = [
            Annotated(one.item.id, one.revision, packed, list(concepts.items()))
            for one, packed, concepts in zip(batch, embeddings, weights, strict=True)
        ]
        assign_stories(database, self._settings, texts, annotated)
        items.annotate(database, annotated, ontology)
