"""Measures of a classification and of a ranking. One that is undefined is None, and is left out of means."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

type Values = dict[str, float | None]


def mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def classification(liked: Sequence[bool], predicted: Sequence[bool]) -> Values:
    pairs = list(zip(liked, predicted, strict=True))
    found = pairs.count((True, True))
    return {
        "precision": ratio(found, sum(predicted)),
        "recall": ratio(found, sum(liked)),
        "accuracy": ratio(found + pairs.count((False, False)), len(pairs)),
    }


def auc(lists: Iterable[tuple[Sequence[bool], Sequence[float]]]) -> float | None:
    """Of the pairs of a relevant and another item in the same list, the share in the right order. A tie is a half."""
    right, pairs = 0.0, 0
    for relevant, scores in lists:
        good, rounded = np.array(relevant, dtype=bool), np.round(scores, 9)
        others = np.sort(rounded[~good])
        right += float(others.searchsorted(rounded[good]).sum() + others.searchsorted(rounded[good], "right").sum()) / 2
        pairs += int(good.sum()) * len(others)
    return ratio(right, pairs)


def precision_at(ranked: Sequence[bool], depth: int) -> float:
    """As in News@hand, a list that is too short is still divided by the depth."""
    return sum(ranked[:depth]) / depth


def reciprocal_rank(ranked: Sequence[bool]) -> float:
    return next((1 / rank for rank, relevant in enumerate(ranked, 1) if relevant), 0.0)


def ndcg(ranked: Sequence[bool], depth: int, missing: int = 0) -> float | None:
    """`missing` is the number of relevant items that are not in the list at all."""

    def gain(order: Sequence[bool]) -> float:
        return sum(relevant / math.log2(rank + 1) for rank, relevant in enumerate(order[:depth], 1))

    return ratio(gain(ranked), gain([True] * (sum(ranked) + missing)))


def diversity(vectors: NDArray[np.floating]) -> float | None:
    """The mean cosine distance between two of a list's items, from their unit vectors."""
    return mean((1 - (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]).tolist())
