"""What `fresh` is on the front page: an item loses its score as it ages, and when the reader has passed it over."""

from collections.abc import Iterator

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.corpus import HOUR
from graphrec.models.pace import SLOWEST
from graphrec.models.popularity import POPULARITY
from graphrec.models.visits import LAST_VISIT, PASSED_OVER, PRESENT, absence
from graphrec.signals.base import Evidence, Needs, Opinion, Proposal, Request, Signal

STEEPNESS = 5  # News keeps its worth for a while, and then loses it quickly.
STILL_FRESH = 0.3  # While an item keeps more than this, its age explains nothing.
PASSED_SHARE = 0.4  # what an item keeps each time that it is passed over
MAIN_EVENT = 4  # sources
UNITS = {"year": 365 * 86_400, "month": 30 * 86_400, "week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}


class Recency(Signal):
    name = "fresh"
    weight = 0.1
    in_groups = "age"
    discounts = True

    def needs(self, use: frozenset[str]) -> Needs:
        yield from (PRESENT, PASSED_OVER)
        if "trending" in use:
            yield from (POPULARITY, LAST_VISIT)

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        slowness = request.reader[PRESENT].pace.of_publishers([item.publisher for item in batch], batch.published)
        kept = _kept(request, batch.published, np.maximum(_half_life(request) * slowness, _missed(request, batch)))
        ages = request.now - batch.published
        yield Opinion(kept - 1, lambda row: Evidence(published_ago(ages[row]), weak=bool(kept[row] > STILL_FRESH)))
        if (passed := request.reader[PASSED_OVER]).items:
            times = np.array([passed.times(item) for item in batch])
            yield Opinion(kept * (PASSED_SHARE**times - 1), lambda _: "You have passed over it before")

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores:
        published = index.published(rows)
        slowness = request.reader[PRESENT].pace.of_nodes(index.nodes[rows], published)
        return _kept(request, published, _half_life(request) * slowness) - 1

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        longest = SLOWEST * HOUR * user.settings.fresh_half_life_hours
        return Proposal(nodes=user[PRESENT].pace.nodes, since=min(user.now, user[PRESENT].newest) - 2 * longest)


def published_ago(age: float) -> str:
    for unit, seconds in UNITS.items():
        if count := int(age // seconds):
            return f"Published {count} {unit}{'s' if count > 1 else ''} ago"
    return "Published moments ago"


def _half_life(request: Request) -> float:
    return HOUR * request.reader.settings.fresh_half_life_hours


def _missed(request: Request, batch: Batch) -> Scores | float:
    """A half-life for each item by which widely covered events wait for a reader who has been away."""
    if "trending" not in request.use or (last_visit := request.reader[LAST_VISIT]) is None:
        return 0.0
    coverage = request.reader[POPULARITY].coverage
    sources = np.array([coverage[item.story].sources if item.story else 1 for item in batch])
    breadth = ((sources - 1) / (MAIN_EVENT - 1)).clip(0, 1)
    return np.where(batch.published > last_visit, 1.5 * absence(last_visit, request.now) * breadth, 0)


def _kept(request: Request, published: Scores, half_lives: Scores) -> Scores:
    ages = np.maximum(min(request.now, request.reader[PRESENT].newest) - published, 0)
    return 1 / (1 + (ages / half_lives) ** STEEPNESS)
