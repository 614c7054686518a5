"""The Wilcoxon signed-rank test."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphrec.errors import InputError

MAX_EXACT, MAX_EXACT_TIED = 50, 13  # pairs; beyond these, SciPy takes the normal approximation


class Wilcoxon(NamedTuple):
    p: float  # two-sided
    pairs: int  # that differ
    lead: float  # the ranks of the first's wins less those of its losses
    exact: bool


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
