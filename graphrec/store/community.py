"""What all readers have done, taken together."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from graphrec.store.database import Database
from graphrec.store.retrieval import Fading
from graphrec.store.users import REMEMBERED_EVENTS, SAVED_RATING, Feedback

FEW = 3  # nothing is said of fewer other readers than this, so that no one of them can be made out
ACCOUNTS = 2 * FEW + 1  # with fewer, those few would be most of the people whom a user knows to be here
HALF_LIVES = 6  # after which an event is too faint to count

type Verb = Literal["rated", "saved", "opened", "skipped", "tagged"]


class Member(NamedTuple):
    """One reader's feedback: weights by concept, ratings by item, and the items opened."""

    name: str
    follows: dict[str, float]
    ratings: dict[str, float]
    opened: list[str]

    @property
    def items(self) -> list[str]:
        return sorted({*self.ratings, *self.opened})


class Interaction(NamedTuple):
    """Something that a user did with an item."""

    user: str
    verb: Verb
    feedback: Feedback
    tag: str = ""

    @property
    def item(self) -> str:
        return self.feedback.item[0]


class ItemContent(NamedTuple):
    """What an item is about. Its labels are its tags and its authors."""

    concepts: dict[str, float]
    labels: list[str]


class Opens(NamedTuple):
    """How often an item was opened, and opened or skipped, with older events counting less."""

    opens: float = 0.0
    impressions: float = 0.0


class Coverage(NamedTuple):
    sources: int = 0
    latest: float = 0.0


def members(database: Database) -> list[Member]:
    rows = database.stream("community/members", limit=REMEMBERED_EVENTS, accounts=ACCOUNTS)
    found = []
    for name, follows, rated, saved, opened in rows:
        ratings = dict.fromkeys(saved, SAVED_RATING) | dict(rated)
        found.append(Member(name, dict(sorted(follows)), dict(sorted(ratings.items())), opened))
    return found


def all_feedback(
    database: Database, only: str | None = None
) -> Iterator[tuple[str, dict[str, float], list[Interaction]]]:
    """Each user's name, the concepts that they follow, and all that they did with items."""
    for user, follows, rows in database.stream("community/all_feedback", user=only):
        done = []
        for verb, item, revision, time, rating, tag in rows:
            saved = verb == "saved"
            feedback = Feedback((item, revision), time, SAVED_RATING if saved else rating or 0.0, saved)
            done.append(Interaction(user, verb, feedback, tag or ""))
        yield user, dict(follows), done


def contents(database: Database, ids: Iterable[str]) -> dict[str, ItemContent]:
    rows = database.read("community/contents", ids=list(ids))[0]["contents"]
    return {item: ItemContent(dict(sorted(concepts)), labels) for item, concepts, labels in rows}


def load_model(database: Database, settings: str) -> bytes | None:
    return next((row["model"] for row in database.read("community/load_model", settings=settings)), None)


def save_model(database: Database, settings: str, model: bytes) -> None:
    database.write("community/save_model", settings=settings, model=model)


def opens(database: Database, user: str | None, ids: list[str], now: float, half_life: float) -> dict[str, Opens]:
    [[rows]] = database.read("community/opens", user=user, ids=ids, **fading(now, half_life)._asdict())
    return to_opens(rows)


def fading(now: float, half_life: float) -> Fading:
    return Fading(float(now), float(half_life), HALF_LIVES * float(half_life), FEW, ACCOUNTS)


def to_opens(rows: list[Any]) -> dict[str, Opens]:
    return {item: Opens(*counts) for item, *counts in rows}


def coverage(database: Database, user: str | None, stories: Iterable[str]) -> dict[str, Coverage]:
    return to_coverage(database.read("community/coverage", user=user, stories=list(stories))[0]["coverage"])


def to_coverage(rows: list[Any]) -> dict[str, Coverage]:
    return {story: Coverage(*counts) for story, *counts in rows}
