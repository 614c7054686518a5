"""The candidate index, as one array to a feature. An item that is annotated again gets a further row."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import DTypeLike, NDArray

from graphrec.annotation.embeddings import DIMENSIONS, Vector
from graphrec.index import postings
from graphrec.index.arrays import Arrays
from graphrec.index.hashing import Codes, HashedVector, Rows, Weights
from graphrec.store.indexing import ItemVersion

SIGNS = [f"signs_{word}" for word in range(DIMENSIONS // 64)]  # a bit for each number of an embedding
KINDS: dict[str, DTypeLike] = {
    "nodes": "<i8",  # Neo4j's number for the item, which its full-text index gives without reading anything
    "serials": "<i8",
    "ids": "<u4",
    "published": "<f8",
    "meanings": ("i1", DIMENSIONS),
    **dict.fromkeys(SIGNS, "<u8"),
    "concepts": "<u4",
    "concept_counts": "<u4",
    "terms": "<u4",
    "term_counts": "<u4",
    "postings": "<i8",  # of the blocks that are full
}
EMBEDDING_SCALE = 400  # few numbers of a unit vector of this size are above 127 / 400


def id_codes(ids: Iterable[str]) -> Codes:
    return np.fromiter((crc32(item.encode(errors="replace")) for item in ids), np.uint32)


def signs(vectors: Vector) -> Arrays:
    return dict(zip(SIGNS, np.packbits(vectors > 0, axis=1).view("<u8").T, strict=True))


class CandidateIndex:
    """Each method that takes rows gives one value for each."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.nodes: Rows = arrays["nodes"]

    def __len__(self) -> int:
        return len(self.nodes)

    def rows(self, nodes: Rows) -> Rows:
        """The latest row of each node, or -1."""
        return self._latest.take(nodes, mode="clip").astype(np.intp)

    def current(self, rows: Rows) -> NDArray[np.bool_]:
        """Whether no later row has taken a row's place."""
        current: NDArray[np.bool_] = self.rows(self.nodes[rows]) == rows
        return current

    def lacking(self, items: Sequence[ItemVersion]) -> list[ItemVersion]:
        """Those of these items that have no row as they are now."""
        rows, serials = self.rows(np.array([item.node for item in items], np.intp)), self._arrays["serials"]
        return [item for item, row in zip(items, rows, strict=True) if row < 0 or serials[row] != item.serial]

    def about(self, concepts: HashedVector, since: float = -np.inf) -> tuple[Rows, Weights]:
        """In order, the rows whose product with this vector over concepts is above 0, and those products."""
        parts = [(np.zeros(0, np.intp), np.zeros(0))]
        blocks = np.flatnonzero(self._newest_by_block >= since) if since > -np.inf else None
        for indexed in (self._arrays["postings"], self._last_postings):
            parts += postings.products(indexed, concepts, blocks)
        rows, products = map(np.concatenate, zip(*parts, strict=True))
        kept = slice(None) if blocks is None else self.published(rows) >= since
        return rows[kept], products[kept]

    def near(self, vector: Vector, limit: int) -> Rows:
        """The current rows among so many whose signs agree most with a vector's. They hold most of the nearest."""
        distances, words = np.zeros(len(self), np.uint16), signs(vector[None])
        for start in range(0, len(self), postings.BLOCK):  # A block stays in the processor's cache.
            block = slice(start, start + postings.BLOCK)
            for name, word in words.items():
                distances[block] += np.bitwise_count(self._arrays[name][block] ^ word)
        bound = np.bincount(distances).cumsum().searchsorted(limit)
        rows = np.flatnonzero(distances <= bound)
        rows = rows[np.argsort(distances[rows], kind="stable")[:limit]]
        return rows[self.current(rows)]

    def by_concepts(self, rows: Rows, vector: HashedVector) -> Weights:
        return vector.products(self._arrays["concepts"], self._concept_bounds, rows)

    def by_terms(self, rows: Rows, vector: HashedVector) -> Weights:
        return vector.products(self._arrays["terms"], self._term_bounds, rows)

    def by_id(self, rows: Rows, ids: Codes, values: Weights) -> Weights:
        """The values of the items whose ids have these codes. Any other gets 0."""
        own, order = self._arrays["ids"][rows], ids.argsort()
        places = np.append(order, len(ids))[ids[order].searchsorted(own)]
        found: Weights = np.where(np.pad(ids, (0, 1))[places] == own, np.pad(values, (0, 1))[places], 0.0)
        return found

    def embeddings(self, rows: Rows) -> Vector:
        embeddings: Vector = self._arrays["meanings"].take(rows, axis=0).astype(np.float32)
        embeddings *= 1 / EMBEDDING_SCALE
        return embeddings

    def published(self, rows: Rows) -> Weights:
        return self._arrays["published"][rows]

    def extension(self, added: Arrays) -> Arrays:
        """Further rows, with the postings of the block that they fill, if they do. They are fewer than a block."""
        block, within = divmod(len(self), postings.BLOCK)
        if within + len(added["nodes"]) < postings.BLOCK:
            return added
        concepts, counts = self._last_block
        counts = np.append(counts, added["concept_counts"])[: postings.BLOCK]
        concepts = np.append(concepts, added["concepts"])[: counts.sum()]
        return {**added, "postings": postings.inverted(block, concepts, counts)}

    @property
    def _last_block(self) -> tuple[Codes, Codes]:
        """The concepts of the rows that have no stored postings, and how many each row has."""
        arrays, first = self._arrays, len(self) - len(self) % postings.BLOCK
        return arrays["concepts"][len(arrays["postings"]) :], arrays["concept_counts"][first:]

    @cached_property
    def _latest(self) -> NDArray[np.int32]:
        latest = np.full(self.nodes.max(initial=0) + 2, -1, np.int32)
        np.maximum.at(latest, self.nodes, np.arange(len(self), dtype=np.int32))
        return latest

    @cached_property
    def _newest_by_block(self) -> Weights:
        return np.maximum.reduceat(self._arrays["published"], np.arange(0, len(self), postings.BLOCK))

    @cached_property
    def _last_postings(self) -> postings.Postings:
        return postings.inverted(len(self) // postings.BLOCK, *self._last_block)

    @cached_property
    def _concept_bounds(self) -> Rows:
        return np.cumulative_sum(self._arrays["concept_counts"], dtype=np.intp, include_initial=True)

    @cached_property
    def _term_bounds(self) -> Rows:
        return np.cumulative_sum(self._arrays["term_counts"], dtype=np.intp, include_initial=True)
