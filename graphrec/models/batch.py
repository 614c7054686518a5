"""A list of items, laid out so that a signal can score them all at once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, count, repeat

import numpy as np
from numpy.typing import NDArray

from graphrec.annotation.embeddings import Vector, unit, unpack
from graphrec.models.features import Features
from graphrec.store.community import Opens

type Scores = NDArray[np.float64]


class Batch:
    def __init__(self, items: Iterable[Features], idf: Mapping[str, float], centre: Vector | None = None) -> None:
        """`idf` need have the items' concepts only by the time that their vectors are used."""
        self.items, self.centre, self._idf = list(items), centre, idf
        self.opens: Mapping[str, Opens] = {}  # by id, for a signal that needs `POPULARITY`
        self._vectors: dict[int, dict[str, float]] = {}

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Features]:
        return iter(self.items)

    def dot(self, vector: Mapping[str, float]) -> Scores:
        """Each item's unit TF-IDF vector times this one: their cosine, but for a factor that all items share."""
        if not vector:
            return np.zeros(len(self))
        values = np.fromiter(map(vector.get, self.distinct, repeat(0.0)), float, len(self.distinct))
        return np.bincount(self.rows, self.weights * values[self.columns], len(self)).astype(float)

    def vector(self, row: int) -> dict[str, float]:
        """One item's unit TF-IDF vector."""
        if row not in self._vectors:
            start, concepts = self._starts[row], self.items[row].concepts
            self._vectors[row] = dict(zip(concepts, self.weights[start : start + len(concepts)].tolist(), strict=True))
        return self._vectors[row]

    def strongest(self, row: int, vector: Mapping[str, float]) -> str:
        """The concept that adds most, up or down, to an item's product with this vector."""
        own = self.vector(row)
        return max([uri for uri in own if uri in vector], key=lambda uri: abs(own[uri] * vector[uri]))

    @cached_property
    def embeddings(self) -> Vector:
        """Unit embeddings, less what all of the collection's items share. Zero for an item that has none yet."""
        if self.centre is None:
            raise LookupError("A signal that uses embeddings must have ITEM_VECTORS among its `needs`.")
        embeddings = unpack([item.embedding for item in self.items])
        return unit(embeddings - self.centre * embeddings.any(axis=1, keepdims=True))

    @cached_property
    def published(self) -> Scores:
        """Infinity for an item with no date, which never ages."""
        return np.array([np.inf if item.published is None else item.published for item in self.items], dtype=float)

    @cached_property
    def uris(self) -> list[str]:
        """Each item's concepts, end to end. `rows` has the item of each, and `weights` its place in a unit vector."""
        return list(chain.from_iterable(item.concepts for item in self.items))

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.uris))

    @cached_property
    def columns(self) -> NDArray[np.intp]:
        """The place of each of the `uris` among the distinct ones."""
        return np.fromiter(map(dict(zip(self.distinct, count())).__getitem__, self.uris), np.intp, len(self.uris))

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return np.array([len(item.concepts) for item in self.items], dtype=np.intp)

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        return np.arange(len(self)).repeat(self.sizes)

    @cached_property
    def _starts(self) -> list[int]:
        starts: list[int] = np.searchsorted(self.rows, np.arange(len(self))).tolist()
        return starts

    @cached_property
    def weights(self) -> Scores:
        weights = np.fromiter(chain.from_iterable(item.concepts.values() for item in self.items), float)
        weights *= np.fromiter(map(self._idf.__getitem__, self.distinct), float, len(self.distinct))[self.columns]
        lengths = np.sqrt(np.bincount(self.rows, weights**2, len(self)))
        scaled: Scores = weights / np.maximum(lengths, 1e-9)[self.rows]
        return scaled
