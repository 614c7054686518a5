"""Confidence intervals, and the Wilcoxon signed-rank test."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from graphrec.errors import InputError

CONFIDENCE = 0.95
MAX_EXACT, MAX_EXACT_TIED = 50, 13  # pairs; beyond these, SciPy takes the normal approximation


class Wilcoxon(NamedTuple):
    p: float  # two-sided
    pairs: int  # that differ
    lead: float  # the ranks of the first's wins less those of its losses
    exact: bool


def margin(values: Iterable[float | None]) -> float | None:
    """Half the width of the confidence interval of the defined values' mean, by Student's t."""
    from scipy.special import stdtrit

    defined = [value for value in values if value is not None]
    if (count := len(defined)) < 2:
        return None
    return float(stdtrit(count - 1, (1 + CONFIDENCE) / 2) * np.std(defined, ddof=1) / count**0.5)


def wilcoxon(first: Sequence[float], second: Sequence[float]) -> Wilcoxon:
    """Test paired scores. Equal pairs are dropped, and equal differences share their ranks."""
    from scipy import stats

    if len(first) != len(second) or not np.isfinite([first, second]).all():
        raise InputError("The Wilcoxon test takes two lists of the same length, with a finite score for each user.")
    differences = np.round(np.subtract(first, second), 9)  # so that 0.3 - 0.1 ties with 0.4 - 0.2
    differences = differences[differences != 0]
    pairs, ranks = len(differences), stats.rankdata(abs(differences))
    exact = pairs <= (MAX_EXACT if len(set(ranks)) == pairs else MAX_EXACT_TIED)
    p = float(stats.wilcoxon(differences).pvalue) if pairs else 1.0
    return Wilcoxon(p, pairs, float(np.sign(differences) @ ranks), exact)
