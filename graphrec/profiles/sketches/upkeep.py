"""Keeps the sketches in the home up with the graph. They are derived, so deleting them loses nothing."""

import threading
from typing import NamedTuple

from graphrec.background import Job, JobKind
from graphrec.profiles.batch import Batch
from graphrec.profiles.bayes.bags import Vocabulary
from graphrec.profiles.collection import Collection
from graphrec.profiles.sketches.columns import KINDS, Sketches, sketched
from graphrec.runtime.ledger import Ledger
from graphrec.runtime.progress import progress
from graphrec.store import sketches as stamps
from graphrec.store.revisions import Revisions, current_revisions

NAME = "sketches"
VERSION = 1  # of the format and the method: raise it when sketches that were kept should be made again
PAGE = 2000
BRIEF = 200  # a server's request waits while so many items are sketched, and no more
SPARE = 1000  # rows; with more than this beyond three to an item, most are of items that have changed or gone


class Progress(NamedTuple):
    """Every item is sketched once in order of id, and after that as its serial number shows that it has changed."""

    lineage: str
    serial: int
    after: str | None = ""  # None once the first pass is over
    version: int = VERSION

    def fits(self, graph: Revisions) -> bool:
        return (self.lineage, self.version) == (graph.lineage, VERSION)

    def lag(self, graph: Revisions) -> int:
        """At most how many items are missing."""
        return max(graph.serial - self.serial, 0) if self.fits(graph) and self.after is None else graph.item_count + 1


def sketches_of(collection: Collection, tolerance: int = 0) -> Sketches:
    """With at most `tolerance` items missing. But `serve` leaves many to the background, and ranks with the rest."""
    models = collection.caches.models
    archive: Archive = models.get(NAME) or models.setdefault(NAME, Archive(collection))
    if (lag := archive.progress.lag(collection.revisions)) > BRIEF and collection.background.deferring:
        collection.background.run(Job(JobKind.UPDATE_INDEX), lambda: archive.catch_up(collection))
    elif lag > tolerance:
        archive.catch_up(collection)
    return archive.sketches


class Archive:
    def __init__(self, collection: Collection) -> None:
        self._ledger = Ledger(collection.caches.home / NAME, KINDS)
        self._turn = threading.Lock()
        with self._ledger.held():
            self._open(collection)

    def catch_up(self, collection: Collection) -> None:
        lag = self.progress.lag(collection.revisions)
        with self._turn, progress("Indexing", lag) as advance:
            while self.progress.lag(collection.revisions) and not collection.background.closing:
                with self._ledger.held():
                    graph = self._open(collection)
                    if not self.progress.lag(graph):
                        return
                    advance(self._add_page(collection, graph))
                    self._open(collection)

    def _open(self, collection: Collection) -> Revisions:
        """Take up what any process has written, unless it is of another graph, a later one, or mostly outdated."""
        graph, (note, arrays) = current_revisions(collection.database), self._ledger.read()
        found = note and Progress(*note)
        outdated = len(arrays["nodes"]) > 3 * graph.item_count + SPARE
        if not found or not found.fits(graph) or found.serial > graph.serial or outdated:
            self._ledger.restart(Progress(graph.lineage, graph.serial))
            note, arrays = self._ledger.read()
        self.sketches, self.progress = Sketches(arrays), Progress(*note)
        return graph

    def _add_page(self, collection: Collection, graph: Revisions) -> int:
        done = self.progress
        if done.after is not None:
            page = stamps.by_id(collection.database, done.after, PAGE)
            done = done._replace(after=page[-1].id if len(page) == PAGE else None)
        else:
            # The last write is read again, since Neo4j may have shown its serial number a moment before its items.
            page = stamps.by_serial(collection.database, done.serial, last := min(done.serial + PAGE, graph.serial))
            done = done._replace(serial=last)
        lacking = self.sketches.lacking(page)
        found = collection.read_features(stamp.id for stamp in lacking)
        present = [stamp for stamp in lacking if stamp.id in found]
        batch = Batch(collection, (found[stamp.id] for stamp in present))
        added = sketched(present, batch, Vocabulary.of(collection, as_published=False))
        self._ledger.add(done, self.sketches.extension(added))
        return len(page)
