"""Orders a page so that no topic or feed fills it. Scores stay as they are.

Places are shared between topics as seats are between parties, by highest averages. Within a topic, each place that a
feed takes makes its other items worth less.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.models.batch import Scores
from graphrec.models.features import Features
from graphrec.ranking.topics import OUTSIDE, RULE, SESSION
from graphrec.settings import Settings
from graphrec.store.users import History

DISLIKED = -0.1  # an item that scores less is never moved up
# What an item that scores nothing is worth, where the best is worth 1: in a topic's quotient, and against other feeds.
TOPIC_FLOOR, FEED_FLOOR = 0.01, 0.1
RULE_SHARE = 0.4


class Variety(NamedTuple):
    """How strongly repetition is held back, and the share of a page that is kept for things outside the profile."""

    diversity: float
    exploration: float

    @classmethod
    def of(cls, history: History, settings: Settings) -> Variety:
        return cls(**{name: history.variety.get(name, getattr(settings, name)) for name in cls._fields})


def diversified(
    items: Sequence[Features],
    scores: Scores,
    rows: list[int],
    limit: int,
    variety: Variety,
    topics: Mapping[int, str] | Sequence[str] | None = None,
) -> list[int]:
    """With no `topics`, only feeds are varied."""
    liked = int(np.count_nonzero(scores[rows] >= DISLIKED))
    if not any(variety) or not liked:
        return rows[:limit]
    members: dict[str, list[int]] = {}
    for row in rows[:liked]:
        members.setdefault(topics[row] if topics else "", []).append(row)
    utility = (np.maximum(scores, 0) / max(scores[rows[0]], 1e-9)).round(9)
    step = variety.diversity / (1.01 - variety.diversity)
    queues = {topic: _Queue(items, utility, own, step, outside=topic == OUTSIDE) for topic, own in members.items()}
    page: list[int] = []
    while queues and len(page) < limit:
        topic = _next_topic(queues, len(page), variety)
        page.append(queues[topic].take())
        if not queues[topic].quotient:
            del queues[topic]
    return page + rows[liked : liked + limit - len(page)]


class _Queue:
    """The items of one topic that wait for a place."""

    def __init__(
        self, items: Sequence[Features], utility: Scores, rows: list[int], step: float, *, outside: bool
    ) -> None:
        self._items, self._utility, self._rows, self._step, self._outside = items, utility, rows, step, outside
        self._worth: Scores | None = None
        self._groups: list[tuple[NDArray[np.int64], float]] = []  # a number for each item, shared by those alike
        self.taken = 0
        self.quotient = self._quotient()

    def take(self) -> int:
        worth = self._prepared() if self._worth is None else self._worth
        best = int(worth.argmax())
        worth[best] = -math.inf
        for groups, step in self._groups:
            if groups[best]:
                worth[groups == groups[best]] -= step
        self.taken += 1
        self.quotient = self._quotient()
        return self._rows[best]

    def _quotient(self) -> float:
        """The topic with the highest gets the next place. It is 0 once the topic has run out."""
        if self.taken == len(self._rows):
            return 0.0
        # An interest keeps its claim with a modest score. Anything else needs one that is near the best.
        best, utility = self._utility[[self._rows[0], self._rows[self.taken]]].tolist()
        claim: float = utility**2 if self._outside else utility / math.sqrt(best or 1)
        return (TOPIC_FLOOR + claim) / (1 + self._step * self.taken)

    def _prepared(self) -> Scores:
        items = [self._items[row] for row in self._rows]
        self._group([item.publisher for item in items], self._step)
        if self._outside:
            self._group([item.main_concept for item in items], self._step / 2)
        self._worth = np.log(FEED_FLOOR + self._utility[self._rows] ** 2)
        return self._worth

    def _group(self, keys: list[str | None], step: float) -> None:
        numbers: dict[str | None, int] = {None: 0}
        self._groups.append((np.array([numbers.setdefault(key, len(numbers)) for key in keys]), step))


def _next_topic(queues: dict[str, _Queue], placed: int, variety: Variety) -> str:
    if OUTSIDE in queues and queues[OUTSIDE].taken < int((placed + 1) * variety.exploration + 1e-9):
        return OUTSIDE

    def claim(topic: str) -> float:
        """A session or a rule may be one click old. However well it scores, it is held to a share of the page."""
        share = (1 - variety.diversity) ** 2 if topic == SESSION else RULE_SHARE if topic.startswith(RULE) else 1
        return 0.0 if queues[topic].taken > placed * share else queues[topic].quotient

    return max(queues, key=claim)
