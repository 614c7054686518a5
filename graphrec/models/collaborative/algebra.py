"""The little linear algebra that the models share. SciPy is imported only to fit them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphrec.store.community import FEW

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Names = NDArray[np.str_]


def shared(groups: Iterable[Iterable[str]], limit: int | None = None) -> Names:
    """The names that occur in at least a few of the groups, sorted. With a limit, the commonest of them."""
    counts = Counter(name for group in groups for name in group)
    return np.array(sorted(name for name, count in counts.most_common(limit) if count >= FEW), dtype=str)


def places(names: Names, wanted: Iterable[str]) -> Indices:
    """Where each wanted name is among sorted names, or one past the end if it is not there."""
    keys = np.array(list(wanted), dtype=str)
    found = np.searchsorted(names, keys)
    return np.where(np.searchsorted(names, keys, side="right") > found, found, len(names))


def entries(rows: Sequence[Mapping[str, float]], columns: Names) -> tuple[Indices, Indices, Floats]:
    """The row, the column and the value of each entry that is in one of these columns."""
    row = np.repeat(np.arange(len(rows)), [len(values) for values in rows])
    column = places(columns, (name for values in rows for name in values))
    value = np.array([value for values in rows for value in values.values()], dtype=float)
    known = column < len(columns)
    return row[known], column[known], value[known]


def sparse(rows: Sequence[Mapping[str, float]], columns: Names) -> Any:
    from scipy.sparse import csr_array

    row, column, value = entries(rows, columns)
    return csr_array((value, (row, column)), shape=(len(rows), len(columns)))


def axes(matrix: Any, count: int) -> Floats:
    """Up to `count` directions along which a sparse matrix's rows lie most, as columns.

    This is a seeded randomised SVD. Unlike ARPACK, it takes a matrix of any shape and rank.
    """
    count = min(count, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], 2 * count))
    for _ in range(5):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    leading: Floats = basis @ np.linalg.svd(matrix @ basis, full_matrices=False).Vh[:count].T
    return leading


def directions(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def unit_weights(weights: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values()) or 1.0
    return {name: weight / length for name, weight in weights.items()}


def ridge(features: Floats, targets: Floats, weights: Floats | float = 1.0) -> Floats:
    """Least squares, shrunk toward 0. The smaller a feature's scale, the more evidence it needs."""
    weighted = features.T * weights
    return np.asarray(np.linalg.solve(weighted @ features + np.eye(len(weighted)), weighted @ targets))


def ridges(features: Floats, rows: Indices, targets: Floats, groups: Indices, size: int) -> Floats:
    """One regression for each of `size` groups. Each target has a group, and a row of the features."""
    parts = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups, minlength=size))[:-1])
    return np.array([ridge(features[rows[part]], targets[part]) for part in parts])
