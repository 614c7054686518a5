"""What all readers have done, taken together."""

from collections.abc import Iterable
from typing import NamedTuple

from graphrec.store.database import Database
from graphrec.store.users import REMEMBERED_EVENTS, SAVED_RATING

FEW = 3  # nothing is said of fewer other readers than this, so that no one of them can be made out
ACCOUNTS = 2 * FEW + 1  # with fewer, those few would be most of the people whom a user knows to be here
HALF_LIVES = 6  # after which an event is too faint to count


class Census(NamedTuple):
    users: int
    feedback: int


class Member(NamedTuple):
    """One reader's part in the crowd: weights by concept, ratings by item, and the items opened."""

    name: str
    follows: dict[str, float]
    ratings: dict[str, float]
    opened: list[str]

    @property
    def items(self) -> list[str]:
        return sorted({*self.ratings, *self.opened})


class Subject(NamedTuple):
    """What an item is about. Its labels are its tags and its authors."""

    concepts: dict[str, float]
    labels: list[str]


class Reading(NamedTuple):
    """How often an item was opened, and opened or skipped, with older events counting less."""

    opens: float = 0.0
    showings: float = 0.0


class Coverage(NamedTuple):
    sources: int = 0
    latest: float = 0.0


def census(database: Database) -> Census:
    return Census(*database.read("crowd/census")[0])


def members(database: Database) -> list[Member]:
    found = []
    for name, follows, rated, saved, opened in database.stream(
        "crowd/members", limit=REMEMBERED_EVENTS, accounts=ACCOUNTS
    ):
        ratings = dict.fromkeys(saved, SAVED_RATING) | dict(rated)
        found.append(Member(name, dict(sorted(follows)), dict(sorted(ratings.items())), opened))
    return found


def subjects(database: Database, ids: Iterable[str]) -> dict[str, Subject]:
    rows = database.read("crowd/subjects", ids=list(ids))[0]["subjects"]
    return {item: Subject(dict(sorted(concepts)), labels) for item, concepts, labels in rows}


def load_model(database: Database, settings: str) -> bytes | None:
    return next((row["model"] for row in database.read("crowd/load", settings=settings)), None)


def save_model(database: Database, settings: str, model: bytes) -> None:
    database.write("crowd/save", settings=settings, model=model)


def attention(
    database: Database, user: str | None, ids: list[str], stories: list[str], now: float, half_life: float
) -> tuple[dict[str, Reading], dict[str, Coverage]]:
    """How much these items are being read, and how widely these stories are covered, in one round trip."""
    fading = {"now": now, "half_life": float(half_life), "span": HALF_LIVES * half_life}
    least = {"few": FEW, "accounts": ACCOUNTS}
    row = database.read("crowd/attention", user=user, section=None, ids=ids, stories=stories, **least, **fading)[0]
    return (
        {item: Reading(*counts) for item, *counts in row["reading"]},
        {story: Coverage(*counts) for story, *counts in row["coverage"]},
    )
