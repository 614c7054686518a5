"""The briefings of whole days or weeks. Only periods that are over count, so a reader gets each one whole."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from graphrec.server.state import user
from graphrec.user import Briefing

EDITIONS = 2


class Edition(NamedTuple):
    title: str
    end: datetime
    briefing: Briefing


def editions(period: str) -> Iterator[Edition]:
    """The latest ones that have any story. Days are those of the server's time zone, and weeks start on Monday."""
    today = datetime.now().astimezone().date()
    length = timedelta(days=7 if period == "week" else 1)
    current = today - timedelta(days=today.weekday() % length.days)
    for first in (current - length * ago for ago in range(1, EDITIONS + 1)):
        end = _midnight(first + length)
        if (briefing := user().briefing(_midnight(first), end - timedelta(milliseconds=1))).parts:
            day = f"{first.day} {first:%B %Y}"
            yield Edition(f"The week of {day}" if period == "week" else f"{first:%A} {day}", end, briefing)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min).astimezone()
