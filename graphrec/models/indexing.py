"""Keeps the candidate index in the home up with the graph. It is derived, so deleting it loses nothing."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphrec.background import Background, Job, JobKind
from graphrec.index.arrays import AppendOnlyArrays, Arrays
from graphrec.index.columns import EMBEDDING_SCALE, KINDS, CandidateIndex, id_codes, signs
from graphrec.index.hashing import codes, entries
from graphrec.models.corpus import Corpus
from graphrec.models.vocabulary import MAX_SHARE
from graphrec.runtime.progress import progress
from graphrec.store import indexing
from graphrec.store.indexing import ItemVersion
from graphrec.store.revisions import Revisions, current_revisions

FOLDER = "sketches"
VERSION = 2  # of the format and the method: raise it when an index that was kept should be made again
PAGE = 2000
MAX_WAIT_ITEMS = 200  # a server's request waits while so many items are indexed, and no more
SPARE_ROWS = 1000  # with more than this beyond three to an item, most are of items that have changed or gone


class Progress(NamedTuple):
    """Every item is indexed once in order of id, and after that as its serial number shows that it has changed."""

    lineage: str
    serial: int
    after: str | None = ""  # None once the first pass is over
    version: int = VERSION

    def fits(self, graph: Revisions) -> bool:
        return (self.lineage, self.version) == (graph.lineage, VERSION)

    def lag(self, graph: Revisions) -> int:
        """At most how many items are missing."""
        return max(graph.serial - self.serial, 0) if self.fits(graph) and self.after is None else graph.item_count + 1


class Indexer:
    def __init__(self, home: Path, background: Background) -> None:
        self._files, self._background = AppendOnlyArrays(home / FOLDER, KINDS), background
        self._lock = threading.Lock()
        self._opened = False

    def current(self, corpus: Corpus, tolerance: int = 0) -> CandidateIndex:
        """With at most `tolerance` items missing. `serve` leaves many to the background, and ranks with the rest."""
        if not self._opened:
            with self._files.locked():
                self._open(corpus)
        if (lag := self._progress.lag(corpus.revisions)) > MAX_WAIT_ITEMS and self._background.deferring:
            self._background.run(Job(JobKind.UPDATE_INDEX), partial(self._catch_up, corpus))
        elif lag > tolerance:
            self._catch_up(corpus)
        return self._index

    def _catch_up(self, corpus: Corpus) -> None:
        with self._lock, progress("Indexing", self._progress.lag(corpus.revisions)) as advance:
            while self._progress.lag(corpus.revisions) and not self._background.closing:
                with self._files.locked():
                    graph = self._open(corpus)
                    if not self._progress.lag(graph):
                        return
                    advance(self._add_page(corpus, graph))
                    self._open(corpus)

    def _open(self, corpus: Corpus) -> Revisions:
        """Take up what any process has written, unless it is of another graph, a later one, or mostly outdated."""
        graph, (note, arrays) = current_revisions(corpus.database), self._files.read()
        found = note and Progress(*note)
        outdated = len(arrays["nodes"]) > 3 * graph.item_count + SPARE_ROWS
        if not found or not found.fits(graph) or found.serial > graph.serial or outdated:
            self._files.restart(Progress(graph.lineage, graph.serial))
            note, arrays = self._files.read()
        self._index, self._progress, self._opened = CandidateIndex(arrays), Progress(*note), True
        return graph

    def _add_page(self, corpus: Corpus, graph: Revisions) -> int:
        done = self._progress
        if done.after is not None:
            page = indexing.by_id(corpus.database, done.after, PAGE)
            done = done._replace(after=page[-1].id if len(page) == PAGE else None)
        else:
            # The last write is read again, since Neo4j may have shown its serial number a moment before its items.
            page = indexing.by_serial(corpus.database, done.serial, last := min(done.serial + PAGE, graph.serial))
            done = done._replace(serial=last)
        self._files.add(done, self._index.extension(_rows(corpus, self._index.lacking(page))))
        return len(page)


def _rows(corpus: Corpus, versions: Sequence[ItemVersion]) -> Arrays:
    # Read past the cache, which a pass over every item would only flush.
    found = corpus.read_features(one.id for one in versions)
    versions, vocabulary = [one for one in versions if one.id in found], corpus.stats.vocabularies[False]
    corpus.read_sample()
    batch = corpus.read_idf(corpus.stats.batch(found[one.id] for one in versions))
    corpus.read_ancestors(batch, vocabulary)
    bags = vocabulary.bags(batch.items)
    return {
        "nodes": np.array([one.node for one in versions]),
        "serials": np.array([one.serial for one in versions]),
        "ids": id_codes(item.id for item in batch),
        "published": batch.published,
        "meanings": np.rint(EMBEDDING_SCALE * batch.embeddings).clip(-127, 127),
        **signs(batch.embeddings),
        "concepts": entries(codes(batch.uris), batch.weights),
        "concept_counts": batch.sizes,
        "terms": entries(vocabulary.codes(bags.tokens), bags.shares / MAX_SHARE)[bags.shares > 0],
        "term_counts": np.bincount(bags.rows[bags.shares > 0], minlength=len(batch)),
    }
