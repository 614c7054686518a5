"""Age. It only ever lowers a score, so that an item with no date loses nothing to a new one."""

from collections.abc import Iterator

import numpy as np

from graphrec.profiles.batch import Scores
from graphrec.profiles.sketches.columns import Sketches
from graphrec.profiles.sketches.entries import Rows
from graphrec.signals.protocol import Batch, Opinion, Request

UNITS = {"year": 365 * 86_400, "month": 30 * 86_400, "week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}


def fresh(request: Request, batch: Batch) -> Iterator[Opinion]:
    published = batch.published
    yield Opinion(_scores(request, published), lambda row: f"Published {_in_words(request.now - published[row])} ago")


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    return _scores(request, sketches.published(rows))


def _scores(request: Request, published: Scores) -> Scores:
    hours = np.maximum(request.now - published, 0) / 3600
    return 0.5 ** (hours / request.reader.settings.fresh_half_life_hours) - 1


def _in_words(age: float) -> str:
    for unit, seconds in UNITS.items():
        if count := int(age // seconds):
            return f"{count} {unit}{'s' if count > 1 else ''}"
    return "moments"
