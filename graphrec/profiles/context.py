"""The session context: what the items just opened, and the queries just made, are about."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from graphrec.settings import Settings

MAX_REQUESTS = 20  # earlier ones have faded to nothing


@dataclass(frozen=True)
class Context:
    concepts: dict[str, float]  # of length 1
    time: float  # of the latest request

    def strength(self, now: float, settings: Settings) -> float:
        """A cosine ignores scale, so fading multiplies it from outside."""
        return fading(now - self.time, settings)


def fading(seconds: float, settings: Settings) -> float:
    """What is left of a context after a pause."""
    minutes = max(seconds, 0) / 60
    return 0.0 if minutes > settings.context_pause_minutes else 0.5 ** (minutes / settings.context_half_life_minutes)


def last_session[T](requests: Sequence[tuple[float, T]], settings: Settings) -> list[tuple[float, float, T]]:
    """The requests since the last long pause, oldest first, each as its share in the context, its time and itself."""
    ordered = sorted(requests, key=lambda request: request[0])[-MAX_REQUESTS:]
    if not ordered:
        return []
    share = 1.0
    session = [(share, *ordered[-1])]
    for (later, _), (time, request) in pairwise(reversed(ordered)):
        # C ← ξ·C + (1 - ξ)·request, unrolled from the end.
        share *= settings.context_memory * fading(later - time, settings)
        if not share:
            break
        session.append((share, time, request))
    return session[::-1]


def context_of(requests: Iterable[tuple[float, Mapping[str, float]]], time: float, settings: Settings) -> Context:
    """Each request is a vector over concepts, with its share."""
    total: dict[str, float] = {}
    for share, request in requests:
        for uri, weight in request.items():
            total[uri] = total.get(uri, 0.0) + share * weight
    strongest = sorted(total, key=lambda uri: (-total[uri], uri))[: settings.context_concepts]
    length = math.hypot(*(total[uri] for uri in strongest))
    return Context({uri: total[uri] / length for uri in strongest if length}, time)
