"""A reading session: the items opened and the queries made since the last long pause."""

import math
from itertools import pairwise
from typing import NamedTuple

from graphrec.settings import Settings
from graphrec.store.retrieval import Ref
from graphrec.store.users import History

MAX_EVENTS = 20  # earlier ones have faded to nothing


class SessionEvent(NamedTuple):
    share: float  # in the context
    subject: Ref | str  # the item that was opened, or the query


class Session(NamedTuple):
    events: tuple[SessionEvent, ...] = ()  # oldest first
    start: float = -math.inf
    end: float = -math.inf

    @classmethod
    def last(cls, history: History, settings: Settings) -> Session:
        done: list[tuple[float, Ref | str]] = [(opened.time, opened.item) for opened in history.opened]
        done += [(time, text) for text, time in history.searched]
        cleared = -math.inf if history.context_cleared is None else history.context_cleared
        done = sorted((one for one in done if one[0] > cleared), key=lambda one: one[0])[-MAX_EVENTS:]
        if not done:
            return cls()
        start, events = done[-1][0], [SessionEvent(1.0, done[-1][1])]
        for (later, _), (time, subject) in pairwise(reversed(done)):
            # C ← ξ·C + (1 - ξ)·event, unrolled from the end.
            if not (share := events[-1].share * (settings.context_memory * _fading(later - time, settings))):
                break
            start = time
            events.append(SessionEvent(share, subject))
        return cls(tuple(reversed(events)), start, done[-1][0])

    def strength(self, now: float, settings: Settings) -> float:
        """From 1 just after the last event to 0 after a long pause."""
        return _fading(now - self.end, settings)


def _fading(seconds: float, settings: Settings) -> float:
    minutes = max(seconds, 0) / 60
    return 0.0 if minutes > settings.context_pause_minutes else 0.5 ** (minutes / settings.context_half_life_minutes)
