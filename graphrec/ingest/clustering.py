"""Agglomerative clustering by average linkage, which goes on from the clusters that there already are."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.annotation.embeddings import Vector

type Labels = NDArray[np.intp]
type Mask = NDArray[np.bool_]


def labels_of(keys: Sequence[Hashable | None]) -> Labels:
    """For each key, the place of the first that equals it. None equals nothing."""
    first: dict[Hashable, int] = {}
    return np.array([row if key is None else first.setdefault(key, row) for row, key in enumerate(keys)], np.intp)


def membership(labels: Labels, clusters: int) -> csr_array:
    """A row for each cluster, with 1 for its members."""
    count = len(labels)
    return csr_array((np.ones(count, np.float32), (labels, np.arange(count))), shape=(clusters, count))


def agglomerate(similarity: Vector, labels: Labels, threshold: float, new: Mask, fixed: Mask | None = None) -> Labels:
    """Merge the two most similar clusters, until no two reach the threshold.

    A label is the row of one of the cluster's members. One of the two must have a `new` member, and at most one of them
    may have a `fixed` one.
    """
    count = len(labels)
    members = membership(labels, count)
    totals, sizes = members @ (members @ similarity).T, members.sum(axis=1)
    new, labels = members @ new > 0, labels.copy()
    fixed = np.zeros(count, bool) if fixed is None else members @ fixed > 0

    def nearest(cluster: int) -> tuple[float, int]:
        allowed = (sizes > 0) & ~(fixed & fixed[cluster])
        allowed[cluster] = False
        links = np.where(allowed, totals[cluster] / (sizes[cluster] * sizes.clip(1)), -np.inf)
        return float(links.max()), int(links.argmax())

    # A merge never brings a cluster closer to a third than its parts were, so an old link is an upper bound.
    bounds = np.where(new, np.inf, -np.inf)
    while bounds[one := int(bounds.argmax())] >= threshold:
        link, other = nearest(one)
        if link < bounds[one]:
            bounds[one] = link
            continue
        totals[one] += totals[other]
        totals[:, one] += totals[:, other]
        sizes[one], sizes[other] = sizes[one] + sizes[other], 0
        fixed[one] |= fixed[other]
        labels[labels == other] = one
        bounds[one], bounds[other] = np.inf, -np.inf
    return labels
