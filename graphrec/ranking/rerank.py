"""From the order of scores to the order of a page: the reader's rules, feeds' priorities, and diversity."""

from collections.abc import Iterable

import numpy as np

from graphrec.ranking.diversity import DISLIKED, Variety, diversified
from graphrec.ranking.scoring import Scored
from graphrec.ranking.topics import Topics
from graphrec.signals import Request, Signal

SEARCH_SHARE = 0.1  # of the usual strength: whoever searches wants the best answers first
PRIORITY_NUDGE = 0.1  # as a difference in score
STALE = 0.1  # freshness
MAX_LOWERED = 2  # However well they still score, so few of the stories that rules ask less of compete for a place.


def rerank(request: Request, scored: Scored, rows: list[int], limit: int, topics: Topics | None) -> list[int]:
    """The first `limit` of these rows, which come best first, as the reader sees them. A search has no `topics`."""
    first = [row for row in rows if row in scored.on_top]
    last = [] if topics is None else [row for row in rows if row in scored.lowered][MAX_LOWERED:]
    placed = {*first, *last}
    return (first + _varied(request, scored, [row for row in rows if row not in placed], limit, topics) + last)[:limit]


def _varied(request: Request, scored: Scored, rows: list[int], limit: int, topics: Topics | None) -> list[int]:
    reader, items, scores = request.reader, scored.items, scored.scores
    strength = SEARCH_SHARE if topics is None else 1.0
    if (priorities := reader.history.priorities) and may_reorder(request.signals):
        scores = scores + strength * PRIORITY_NUDGE * np.array([priorities.get(item.feed or "", 0) for item in items])
        rows = sorted(rows, key=(-scores.round(9)).tolist().__getitem__)
    if not may_reorder(scored.scoring):
        return rows[:limit]
    variety = Variety.of(reader.history, reader.settings)
    if topics is None:
        return diversified(items, scores, rows, limit, Variety(strength * variety.diversity, 0))
    # No interest or feed is given a place for something stale.
    fresh = [row for row in rows if scored.freshness[row] >= STALE and scores[row] >= DISLIKED]
    by_row = dict(zip(fresh, topics.of([items[row] for row in fresh]), strict=True))
    return list(dict.fromkeys([*diversified(items, scores, fresh, limit, variety, by_row), *rows]))[:limit]


def may_reorder(signals: Iterable[Signal]) -> bool:
    """With no signal, or only those of the cascade, the order is left alone."""
    return not all(signal.in_cascade for signal in signals)
