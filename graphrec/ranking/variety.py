"""Orders a page so that no topic or feed fills it. Scores stay as they are.

Places are shared between topics as seats are between parties, by highest averages. Within a topic, each place that a
feed takes makes its other items worth less.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.profiles.batch import Scores
from graphrec.profiles.collection import Features
from graphrec.profiles.reader import Reader
from graphrec.signals import Request, context

CASCADE = frozenset({"bayes", "rules"})  # by themselves, these keep their published order
SEARCH_SHARE = 0.1  # of the usual strength: whoever searches wants the best answers first
PRIORITY_NUDGE = 0.1  # as a difference in score
DISLIKED = -0.1  # an item that scores less is never moved up
BELONGING = 0.15  # the least cosine with an interest's reach at which an item is on that topic
# What an item that scores nothing is worth, where the best is worth 1: as a topic's claim, and against other feeds.
TOPIC_FLOOR, FEED_FLOOR = 0.01, 0.1
# Besides each interest, the topics are all that lies outside them, the session's subject, and followed words.
OUTSIDE, PASSING, WORDS = "outside", "passing", "words"


class Variety(NamedTuple):
    """How strongly repetition is held back, and the share of a page that is kept for things outside the profile."""

    diversity: float
    exploration: float

    @classmethod
    def of(cls, reader: Reader) -> Variety:
        return cls(**{name: reader.history.variety.get(name, getattr(reader.settings, name)) for name in cls._fields})


def has_say(request: Request) -> bool:
    """Whether a signal outside the cascade had an opinion. If none had, the order is left alone."""
    return any(scores.any() for name, scores in request.totals.items() if name not in CASCADE)


def arranged(
    request: Request, items: Sequence[Features], scores: Scores, rows: list[int], limit: int, *, search: bool
) -> list[int]:
    """The first `limit` of these rows, which come best first, in the order in which one reader sees them."""
    strength = SEARCH_SHARE if search else 1.0
    if request.use - CASCADE and (priorities := request.reader.history.priorities):
        scores = scores + strength * PRIORITY_NUDGE * np.array([priorities.get(item.feed or "", 0) for item in items])
        rows = sorted(rows, key=(-scores.round(9)).tolist().__getitem__)
    if not has_say(request):
        return rows[:limit]
    variety = Variety.of(request.reader)
    if search:
        return varied(items, scores, rows, limit, Variety(strength * variety.diversity, 0))
    return varied(items, scores, rows, limit, variety, _topics(request, items))


def varied(
    items: Sequence[Features],
    scores: Scores,
    rows: list[int],
    limit: int,
    variety: Variety,
    topics: Sequence[str] | None = None,
) -> list[int]:
    """With no `topics`, only feeds are varied."""
    liked = int(np.count_nonzero(scores[rows] >= DISLIKED))
    if not any(variety) or not liked:
        return rows[:limit]
    members: dict[str, list[int]] = {}
    for row in rows[:liked]:
        members.setdefault(topics[row] if topics else "", []).append(row)
    appeal = (np.maximum(scores, 0) / max(scores[rows[0]], 1e-9)).round(9) ** 2
    step = variety.diversity / (1.01 - variety.diversity)
    queues = {topic: _Queue(items, appeal, own, step, by_subject=topic == OUTSIDE) for topic, own in members.items()}
    page: list[int] = []
    while queues and len(page) < limit:
        topic = _next_topic(queues, len(page), variety)
        page.append(queues[topic].take())
        if not queues[topic].claim:
            del queues[topic]
    return page + rows[liked : liked + limit - len(page)]


class _Queue:
    """The items of one topic that wait for a place."""

    def __init__(
        self, items: Sequence[Features], appeal: Scores, rows: list[int], step: float, *, by_subject: bool
    ) -> None:
        self._items, self._appeal, self._rows, self._step, self._by_subject = items, appeal, rows, step, by_subject
        self._worth: Scores | None = None
        self._kin: list[tuple[NDArray[np.int64], float]] = []  # a number for each item, shared by those alike
        self.taken = 0
        self.claim = self._claim()

    def take(self) -> int:
        worth = self._prepared() if self._worth is None else self._worth
        best = int(worth.argmax())
        worth[best] = -math.inf
        for kinds, step in self._kin:
            if kinds[best]:
                worth[kinds == kinds[best]] -= step
        self.taken += 1
        self.claim = self._claim()
        return self._rows[best]

    def _claim(self) -> float:
        """The topic's claim to the next place: 0 once it has run out."""
        if self.taken == len(self._rows):
            return 0.0
        return (TOPIC_FLOOR + float(self._appeal[self._rows[self.taken]])) / (1 + self._step * self.taken)

    def _prepared(self) -> Scores:
        items = [self._items[row] for row in self._rows]
        self._relate([item.feed or item.source for item in items], self._step)
        if self._by_subject:
            self._relate([_subject(item) for item in items], self._step / 2)
        self._worth = np.log(FEED_FLOOR + self._appeal[self._rows])
        return self._worth

    def _relate(self, keys: list[str | None], step: float) -> None:
        numbers: dict[str | None, int] = {None: 0}
        self._kin.append((np.array([numbers.setdefault(key, len(numbers)) for key in keys]), step))


def _next_topic(queues: dict[str, _Queue], placed: int, variety: Variety) -> str:
    if OUTSIDE in queues and queues[OUTSIDE].taken < int((placed + 1) * variety.exploration + 1e-9):
        return OUTSIDE
    # A passing interest may be one click old. However well it scores, it is held to a share of the page.
    sated = PASSING if PASSING in queues and queues[PASSING].taken > placed * (1 - variety.diversity) ** 2 else None
    return max(queues, key=lambda topic: 0.0 if topic == sated else queues[topic].claim)


def _subject(item: Features) -> str | None:
    if "subject" not in item.derived:
        item.derived["subject"] = max(item.concepts, key=item.concepts.__getitem__, default=None)
    subject: str | None = item.derived["subject"]
    return subject


def _topics(request: Request, items: Sequence[Features]) -> list[str]:
    reader, key = request.reader, ("topics", request.use, context.strength(request) > 0)
    topic_of = reader.derive(key, lambda: _Topics(request))
    return [topic_of[item] for item in items]


class _Topics(dict[Features, str]):
    """Each item's topic, worked out when it is first asked for."""

    def __init__(self, request: Request) -> None:
        reader, expanded = request.reader, "expansion" in request.use
        self._reaches: list[tuple[dict[str, float], Callable[[str], str]]] = []
        self._worded: set[str] = set()
        if "profile" in request.use:
            likes = reader.interests.likes.expanded if expanded else reader.interests.likes.plain
            self._reaches.append((likes.values, lambda uri: likes.paths[uri][0]))
            followed = (phrase.label for phrase in reader.interests.phrases if phrase.weight > 0)
            self._worded = {item for phrase in followed for item, _ in reader.phrase_matches(phrase)}
        if context.strength(request):
            self._reaches.append((reader.focus(personal=False, expanded=expanded).values, lambda _: PASSING))

    def __missing__(self, item: Features) -> str:
        self[item] = topic = WORDS if item.id in self._worded else self._by_concepts(item)
        return topic

    def _by_concepts(self, item: Features) -> str:
        least = BELONGING * math.hypot(*item.concepts.values())
        for reach, topic in self._reaches:
            shares = {uri: weight * reach[uri] for uri, weight in item.concepts.items() if uri in reach}
            if sum(shares.values()) > least:
                return topic(max(shares, key=shares.__getitem__))
        return OUTSIDE
