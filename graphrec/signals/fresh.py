"""Age. It only ever lowers a score, so that an item with no date loses nothing to a new one."""

from collections.abc import Iterator

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.batch import Batch, Scores
from graphrec.signals.base import Evidence, Opinion, Request, Signal
from graphrec.signals.recency import Recency, published_ago


class Fresh(Signal):
    name = Recency.name
    label = "Fresh"
    description = "Newer stories first"
    weight = Recency.weight
    generic = momentary = True
    in_groups = Recency.in_groups

    def for_news(self) -> Signal:
        return Recency()

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        ages = request.now - batch.published
        scores = _decay(request, ages)
        yield Opinion(scores, lambda row: Evidence(published_ago(ages[row]), weak=bool(scores[row] > -0.5)))

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores:
        return _decay(request, request.now - index.published(rows))


def _decay(request: Request, ages: Scores) -> Scores:
    hours = np.maximum(ages, 0) / 3600
    return 0.5 ** (hours / request.reader.settings.fresh_half_life_hours) - 1
