"""Age. It only ever lowers a score, so that an item with no date loses nothing to a new one."""

from collections.abc import Iterator

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.batch import Batch, Scores
from graphrec.signals.base import Opinion, Request, Signal

UNITS = {"year": 365 * 86_400, "month": 30 * 86_400, "week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}


class Fresh(Signal):
    name = "fresh"
    label = "Fresh"
    description = "Newer stories first"
    weight = 0.1
    generic = momentary = True
    in_groups = "age"

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        ages = request.now - batch.published
        yield Opinion(_decay(request, ages), lambda row: f"Published {_in_words(ages[row])} ago")

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores:
        return _decay(request, request.now - index.published(rows))


def _decay(request: Request, ages: Scores) -> Scores:
    hours = np.maximum(ages, 0) / 3600
    return 0.5 ** (hours / request.reader.settings.fresh_half_life_hours) - 1


def _in_words(age: float) -> str:
    for unit, seconds in UNITS.items():
        if count := int(age // seconds):
            return f"{count} {unit}{'s' if count > 1 else ''}"
    return "moments"
