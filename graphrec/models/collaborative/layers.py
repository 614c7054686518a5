"""News@hand's multi-facet model. Concepts that the same readers prefer form a layer, and readers are compared there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.models.collaborative.algebra import Floats, Indices, Names, entries, shared, sparse, unit_weights
from graphrec.models.collaborative.factors import MIDDLE
from graphrec.store.community import FEW, ItemContent, Member
from graphrec.store.rows import digest

FOLLOW = 3.0  # following a concept says as much as liking this many items about it
PREFERENCES = 30  # of each reader
CONCEPTS = 2000  # in all layers
COHESION = 0.4  # the least average cosine between the followings of a layer's concepts
MAX_LAYERS = 8  # of each reader
DOUBT = 1.0  # the weight of an imagined neighbour who has no opinion


class LayerView(NamedTuple):
    """One reader's view of a layer."""

    concepts: list[str]  # all of the layer's
    own: list[str]  # those that the reader prefers, most first
    share: float  # of the reader's preferences
    members: int  # other than the reader
    votes: Floats  # the neighbours' verdict on each item, from -1 to 1, and a last 0 for any other item


class Layers(NamedTuple):
    readers: Names  # digests: the model needs only to tell which row is the reader's own
    concepts: Names
    layer: Indices  # of each concept
    items: Names
    # Two sparse matrices, kept as rows, columns and values: readers' preferences, and their verdicts on items.
    preferrer: Indices
    preferred: Indices
    preference: Floats
    voter: Indices
    voted: Indices
    vote: Floats

    def facets(self, name: str, preferences: Mapping[str, float], neighbours: int) -> Iterator[LayerView]:
        """The layers that these preferences lie in most, of those that have a few other members."""
        _, columns, values = entries([preferences], self.concepts)
        own = np.bincount(columns, values, len(self.concepts))
        shares = np.bincount(self.layer, own**2)
        others = self.readers != digest(name)
        for layer in np.argsort(-shares, kind="stable")[: min(MAX_LAYERS, np.count_nonzero(shares))]:
            inside = self.layer == layer
            similarity = self._similarity(own * inside, inside) * others
            if (members := int(np.count_nonzero(similarity))) >= FEW:
                similarity[np.argsort(-similarity, kind="stable")[max(neighbours, FEW) :]] = 0
                concepts = self.concepts[inside].tolist()
                preferred = [uri for uri in preferences if uri in concepts]
                yield LayerView(concepts, preferred, float(shares[layer]), members, self._votes(similarity))

    def _similarity(self, own: Floats, inside: NDArray[np.bool_]) -> Floats:
        """Each reader's cosine with these preferences, within one layer."""
        size = len(self.readers)
        products = np.bincount(self.preferrer, self.preference * own[self.preferred], size)
        lengths = np.sqrt(np.bincount(self.preferrer, self.preference**2 * inside[self.preferred], size))
        cosines: Floats = products / np.maximum(lengths * np.linalg.norm(own), 1e-9)
        return cosines

    def _votes(self, similarity: Floats) -> Floats:
        counted = np.flatnonzero(similarity[self.voter])
        voted, weights, size = self.voted[counted], similarity[self.voter[counted]], len(self.items) + 1
        votes = np.bincount(voted, weights * self.vote[counted], size) / (np.bincount(voted, weights, size) + DOUBT)
        return np.where(np.bincount(voted, minlength=size) >= FEW, votes, 0.0)


def fit_layers(members: Sequence[Member], contents: Mapping[str, ItemContent], open_weight: float) -> Layers:
    vectors = {item: unit_weights(content.concepts) for item, content in contents.items()}
    preferences = [preferences_of(member, vectors, open_weight) for member in members]
    verdicts = [_verdicts(member, open_weight) for member in members]
    readers = np.array([digest(member.name) for member in members], dtype=str)
    concepts, items = shared(preferences, CONCEPTS), shared(verdicts)
    layer = _cluster(preferences, concepts)
    return Layers(readers, concepts, layer, items, *entries(preferences, concepts), *entries(verdicts, items))


def preferences_of(member: Member, vectors: Mapping[str, Mapping[str, float]], open_weight: float) -> dict[str, float]:
    """A unit vector of the concepts that a reader prefers, most first. `vectors` has each item's unit vector."""
    totals: dict[str, float] = defaultdict(float)
    for item, verdict in _verdicts(member, open_weight).items():
        for uri, weight in vectors.get(item, {}).items():
            totals[uri] += verdict * weight
    for uri, weight in member.follows.items():
        totals[uri] = max(totals[uri], 0) + FOLLOW * weight if weight > 0 else 0.0
    return unit_weights(
        {uri: totals[uri] for uri in nlargest(PREFERENCES, totals, totals.__getitem__) if totals[uri] > 0}
    )


def _verdicts(member: Member, open_weight: float) -> dict[str, float]:
    rated = {item: 1.0 if rating > MIDDLE else -1.0 for item, rating in member.ratings.items()}
    return {item: rated.get(item, open_weight) for item in member.items}


def _cluster(preferences: Sequence[Mapping[str, float]], concepts: Names) -> Indices:
    if len(concepts) < 2:
        return np.zeros(len(concepts), dtype=np.intp)
    from scipy.cluster.hierarchy import average, fcluster

    matrix = sparse(preferences, concepts)
    products = (matrix.T @ matrix).toarray()
    lengths = np.sqrt(products.diagonal())
    distances = np.maximum(1 - products / np.outer(lengths, lengths), 0)[np.triu_indices(len(concepts), 1)]
    return np.asarray(fcluster(average(distances), 1 - COHESION, "distance"), dtype=np.intp)
