"""What is being read, and widely covered, now."""

from collections.abc import Iterator

import numpy as np

from graphrec.models.batch import Batch
from graphrec.models.cache import UserLoader
from graphrec.models.examples import DAY
from graphrec.models.popularity import MAIN_EVENTS, POPULARITY
from graphrec.models.visits import LAST_VISIT, absence
from graphrec.signals.base import Needs, Opinion, Proposal, Request, Signal
from graphrec.store.community import Coverage, Opens

OPEN_RATE = 0.1  # the clicks expected of one impression
PRIOR_CLICKS = 2.0  # added to the clicks and to those expected, so that a few events say little
HALF_COVERED = 4  # this many further sources make half of a strong opinion
STORY_LIFE = 3  # a story stays news this many times longer than a click
NEWS_COVERAGE = 5.0  # On the front page, the day's main event counts about as much as an interest.
FAINT = 0.01
UNREAD, UNCOVERED = Opens(), Coverage()


class Trending(Signal):
    name = "trending"
    label = "Trending"
    description = "Widely read and covered now"
    weight = 0.15
    fitted = True

    def __init__(self, coverage_scale: float = 1.0) -> None:
        self._coverage_scale = coverage_scale

    def for_news(self) -> Signal:
        return Trending(NEWS_COVERAGE)

    def needs(self, use: frozenset[str]) -> Needs:
        return POPULARITY, LAST_VISIT

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        if batch.opens:
            yield _read([batch.opens.get(item.id, UNREAD) for item in batch])
        if any(item.story for item in batch):
            known, half_life = request.reader[POPULARITY].coverage, 3600 * request.reader.settings.trending_hours
            coverage = [known[item.story] if item.story else UNCOVERED for item in batch]
            days_away = absence(request.reader[LAST_VISIT], request.now) / DAY
            scores, explain = _covered(coverage, request.now, STORY_LIFE * half_life * days_away)
            yield Opinion(self._coverage_scale * scores, explain)

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        return Proposal(ids=user[MAIN_EVENTS])


def _read(counts: list[Opens]) -> Opinion:
    opens, impressions = np.array(counts, dtype=float).T
    scores = np.tanh(np.log((opens + PRIOR_CLICKS) / (OPEN_RATE * impressions + PRIOR_CLICKS)))
    return Opinion(scores, lambda row: "Often opened lately" if scores[row] > 0 else "Often passed over lately")


def _covered(coverage: list[Coverage], now: float, half_life: float) -> Opinion:
    sources, latest = np.array(coverage, dtype=float).T
    further = np.maximum(sources - 1, 0)
    scores = further / (further + HALF_COVERED) * 0.5 ** (np.maximum(now - latest, 0) / half_life)
    return Opinion(np.where(scores < FAINT, 0.0, scores), lambda row: f"Covered by {coverage[row].sources} sources")
