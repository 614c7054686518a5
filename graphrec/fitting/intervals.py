"""Confidence intervals."""

from collections.abc import Iterable

import numpy as np

CONFIDENCE = 0.95


def margin(values: Iterable[float | None], confidence: float = CONFIDENCE) -> float | None:
    """Half the width of the confidence interval of the defined values' mean, by Student's t."""
    from scipy.special import stdtrit

    defined = [value for value in values if value is not None]
    if (count := len(defined)) < 2:
        return None
    return float(stdtrit(count - 1, (1 + confidence) / 2) * np.std(defined, ddof=1) / count**0.5)
