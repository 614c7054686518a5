"""From a concept to the rows that are about it.

Rows are indexed a block at a time. A posting is the block, the concept's code, the row within the block and the weight,
in 16, 24, 16 and 8 bits. So adding a block keeps all postings in order, and none is ever rewritten.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from graphrec.index.hashing import Codes, HashedVector, Rows, Weights, spans

type Postings = NDArray[np.int64]

BLOCK = 1 << 16


def inverted(block: int, concepts: Codes, counts: Codes) -> Postings:
    """The postings of a block, from the entries of its rows and how many each has."""
    found, rows = concepts.astype(np.int64), np.arange(len(counts)).repeat(counts)
    return np.sort(block << 48 | found >> 8 << 24 | rows << 8 | found & 255)


def products(postings: Postings, vector: HashedVector, among: Rows | None = None) -> Iterator[tuple[Rows, Weights]]:
    """For each block, or each of some, the rows whose product with the vector is above 0, and those products."""
    if not len(postings):
        return
    blocks = np.arange(postings[0] >> 48, (postings[-1] >> 48) + 1)
    blocks = blocks if among is None else np.intersect1d(blocks, among)
    firsts = blocks[:, None] << 48 | vector.codes.astype(np.int64) << 24
    for block, starts, ends in zip(blocks, *postings.searchsorted([firsts, firsts + (1 << 24)]), strict=True):
        found = postings.take(spans(starts, ends))
        totals = np.bincount(found >> 8 & BLOCK - 1, (found & 255) * vector.weights.repeat(ends - starts))
        rows = np.flatnonzero(totals > 0)
        yield block * BLOCK + rows, totals[rows] / 255
