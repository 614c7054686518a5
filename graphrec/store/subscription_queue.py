"""The feeds that users have listed, and that a background job subscribes them to."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from graphrec.model import Skip
from graphrec.store.database import Database

KEPT_DAYS = 7


class QueuedFeed(NamedTuple):
    id: str
    url: str  # without a login
    sealed: str | None  # the whole address, encrypted, if it has one
    title: str
    section: str | None


class Progress(NamedTuple):
    total: int = 0
    done: int = 0
    failures: Sequence[Skip] = ()


def add(database: Database, user: str, feeds: Iterable[QueuedFeed]) -> None:
    database.write("subscription_queue/add", user=user, feeds=[feed._asdict() for feed in feeds], days=KEPT_DAYS)


def waiting(database: Database, user: str, limit: int) -> list[QueuedFeed]:
    return [QueuedFeed(*row) for row in database.read("subscription_queue/waiting", user=user, limit=limit)]


def complete(database: Database, feeds: Iterable[QueuedFeed], failures: Sequence[Skip]) -> None:
    places, reasons = [place for place, _ in failures], [reason for _, reason in failures]
    database.write("subscription_queue/complete", ids=[feed.id for feed in feeds], places=places, reasons=reasons)


def progress(database: Database, user: str) -> Progress:
    [(total, done, places, reasons)] = database.read("subscription_queue/progress", user=user)
    return Progress(total, done, list(map(Skip, chain(*places), chain(*reasons), strict=True)))


def forget(database: Database, user: str) -> None:
    database.write("subscription_queue/forget", user=user)
