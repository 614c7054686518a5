"""A day's or a week's best stories, by interest. Only periods that are over count, so a reader gets each one whole."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from graphrec.graph import Graph
from graphrec.model import Hit, Interest
from graphrec.ranking.filters import Filters
from graphrec.ranking.ranker import Options

EDITIONS = 2
INTERESTS = 8
STORIES = 3  # for each interest
OTHERS = 5
TIMELESS = Options(weights={"fresh": 0, "context": 0})  # Neither the period's last hours nor this session count more.

type Part = tuple[str, list[Hit]]


class Edition(NamedTuple):
    title: str
    end: datetime
    parts: list[Part]


def editions(graph: Graph, user: str, period: str) -> Iterator[Edition]:
    """The latest ones that have any story. Days are those of the server's time zone, and weeks start on Monday."""
    today = datetime.now().astimezone().date()
    length = timedelta(days=7 if period == "week" else 1)
    current = today - timedelta(days=today.weekday() % length.days)
    liked = [interest for interest in graph.user(user).profile().interests if interest.weight > 0]
    interests = sorted(liked, key=lambda interest: (interest.learned, -interest.weight))[:INTERESTS]
    for first in (current - length * ago for ago in range(1, EDITIONS + 1)):
        end = _midnight(first + length)
        during = Filters(since=_midnight(first), until=end - timedelta(milliseconds=1))
        if parts := [part for part in _parts(graph, user, interests, during) if part[1]]:
            day = f"{first.day} {first:%B %Y}"
            yield Edition(f"The week of {day}" if period == "week" else f"{first:%A} {day}", end, parts)


def _parts(graph: Graph, user: str, interests: list[Interest], during: Filters) -> Iterator[Part]:
    ranker = graph.engine.ranker
    shown: list[str] = []
    for interest in interests:
        rest = replace(during, about=interest.uri, exclude=shown)
        if interest.uri:
            hits = ranker.recommend(user, STORIES, None, TIMELESS, rest)
        else:
            hits = ranker.search(user, interest.label, STORIES, None, TIMELESS, rest)
        shown += (hit.item.id for hit in hits)
        yield interest.label, hits
    others = ranker.recommend(user, OTHERS, None, TIMELESS, replace(during, exclude=shown))
    yield "Also worth reading" if shown else "Worth reading", others


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min).astimezone()
