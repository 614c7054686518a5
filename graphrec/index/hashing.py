"""Feature hashing: a concept or a term of an item is a 24-bit code for its name, and then its weight in a byte."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

type Weights = NDArray[np.float64]
type Codes = NDArray[np.uint32]
type Rows = NDArray[np.intp]

TABLE_BITS = 19  # a table of all codes would not fit a processor's cache; so few clash that an estimate can bear it


@lru_cache(maxsize=300_000)
def code(name: str) -> int:
    return crc32(name.encode(errors="replace")) >> 8


def codes(names: Iterable[str]) -> Codes:
    return np.fromiter(map(code, names), np.uint32)


def entries(names: Codes, weights: Weights) -> Codes:
    """The weights are from 0 to 1. None is rounded to nothing."""
    packed: Codes = names << 8 | np.rint(255 * weights).clip(1, 255).astype(np.uint32)
    return packed


def spans(starts: Rows, ends: Rows) -> Rows:
    """Every place from each start up to its end."""
    sizes = ends - starts
    places: Rows = (ends - sizes.cumsum()).repeat(sizes)
    places += np.arange(len(places))
    return places


class HashedVector(NamedTuple):
    """A vector over names, by their codes. A code that comes twice has the sum of its weights."""

    codes: Codes
    weights: Weights

    @classmethod
    def of(cls, vector: Mapping[str, float]) -> HashedVector:
        return cls(codes(vector), np.fromiter(vector.values(), float, len(vector)))

    @classmethod
    def total(cls, scaled: Iterable[tuple[HashedVector, float]]) -> HashedVector:
        parts = [cls.of({}), *(cls(vector.codes, scale * vector.weights) for vector, scale in scaled)]
        return cls(np.concatenate([part.codes for part in parts]), np.concatenate([part.weights for part in parts]))

    def merged(self) -> HashedVector:
        """The same with each code once."""
        distinct, places = np.unique(self.codes, return_inverse=True)
        return HashedVector(distinct, np.bincount(places, self.weights, len(distinct)).astype(float))

    def products(self, column: Codes, bounds: Rows, rows: Rows) -> Weights:
        """The product with each of these rows, whose entries lie in the column between their bounds."""
        if not len(self.codes):
            return np.zeros(len(rows))
        table = np.zeros(1 << TABLE_BITS, np.float32)
        np.add.at(table, self.codes >> 24 - TABLE_BITS, self.weights.astype(np.float32))
        starts, ends = bounds[rows], bounds[rows + 1]
        found, sizes = column.take(spans(starts, ends)), ends - starts
        terms = table.take((found >> 32 - TABLE_BITS).astype(np.intp), mode="wrap") * found.astype(np.uint8)
        products = np.zeros(len(rows))
        products[sizes > 0] = np.add.reduceat(terms, (sizes.cumsum() - sizes)[sizes > 0]) / 255
        return products
