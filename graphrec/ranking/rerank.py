"""From the order of scores to the order of a page: each story once, feeds' priorities, and diversity."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from graphrec.models.features import Features
from graphrec.ranking.diversity import Variety, diversified
from graphrec.ranking.scoring import Scored
from graphrec.signals import Request, Signal

SEARCH_SHARE = 0.1  # of the usual strength: whoever searches wants the best answers first
PRIORITY_NUDGE = 0.1  # as a difference in score


def folded(items: Sequence[Features], rows: Iterable[int]) -> list[int]:
    """These rows, but only the first of each story."""
    first: dict[str | int, int] = {}
    for row in rows:
        first.setdefault(items[row].story or row, row)
    return list(first.values())


def rerank(
    request: Request, scored: Scored, rows: list[int], limit: int, topics: Mapping[Features, str] | None
) -> list[int]:
    """The first `limit` of these rows, which come best first, as the reader sees them. A search has no `topics`."""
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
    return diversified(items, scores, rows, limit, variety, [topics[item] for item in items])


def may_reorder(signals: Iterable[Signal]) -> bool:
    """With no signal, or only those of the cascade, the order is left alone."""
    return not all(signal.in_cascade for signal in signals)
