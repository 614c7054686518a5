"""A day's or a week's best stories, by interest. Only periods that are over count, so a reader gets each one whole."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from graphrec.model import Hit, Interest
from graphrec.server.state import signals, user

EDITIONS = 2
INTERESTS = 8
STORIES = 3  # for each interest
OTHERS = 5

type Part = tuple[str, list[Hit]]


class Edition(NamedTuple):
    title: str
    end: datetime
    parts: list[Part]


def editions(period: str) -> Iterator[Edition]:
    """The latest ones that have any story. Days are those of the server's time zone, and weeks start on Monday."""
    today = datetime.now().astimezone().date()
    length = timedelta(days=7 if period == "week" else 1)
    current = today - timedelta(days=today.weekday() % length.days)
    liked = [interest for interest in user().profile().interests if interest.weight > 0]
    interests = sorted(liked, key=lambda interest: (interest.learned, -interest.weight))[:INTERESTS]
    for first in (current - length * ago for ago in range(1, EDITIONS + 1)):
        end = _midnight(first + length)
        if parts := [part for part in _parts(interests, _midnight(first), end) if part[1]]:
            day = f"{first.day} {first:%B %Y}"
            yield Edition(f"The week of {day}" if period == "week" else f"{first:%A} {day}", end, parts)


def _parts(interests: list[Interest], start: datetime, end: datetime) -> Iterator[Part]:
    # Neither the period's last hours nor this session count more.
    weights = {name: 0 for name, signal in signals().items() if signal.momentary}
    options: dict[str, Any] = {"weights": weights, "since": start, "until": end - timedelta(milliseconds=1)}
    shown: list[str] = []
    for interest in interests:
        if interest.uri:
            hits = user().recommend(STORIES, about=interest.uri, exclude=shown, **options)
        else:
            hits = user().search(interest.label, STORIES, exclude=shown, **options)
        shown += (hit.item.id for hit in hits)
        yield interest.label, hits
    others = user().recommend(OTHERS, exclude=shown, **options)
    yield "Also worth reading" if shown else "Worth reading", others


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min).astimezone()
