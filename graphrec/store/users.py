"""Users' interests and feedback."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

from graphrec.model import Event, Interest, Mute, Rating
from graphrec.store.database import Database
from graphrec.store.mutes import StoredMute
from graphrec.store.retrieval import Ref
from graphrec.store.rows import digest
from graphrec.store.rules import StoredRule

REMEMBERED_EVENTS = 500
REMEMBERED_SIGHTINGS = 4000  # some months of visits, to fit the weights on
VISIT_PAUSE = timedelta(minutes=30)  # ends a visit
SAVED_RATING = 9.0


class Feedback(NamedTuple):
    """An open, a skip or a rating. Times are seconds since the epoch."""

    item: Ref
    time: float
    rating: float = 0.0
    saved: bool = False  # the item was saved and not rated, which counts as a like


@dataclass(frozen=True)
class History:
    """All that a user has told graphrec. Each list has the oldest first."""

    switched_off: frozenset[str] = frozenset()
    context_cleared: float | None = None
    visited: float | None = None  # when the user was last here
    last_visit: float | None = None  # when the visit before that one ended
    passed: tuple[str, ...] = ()  # the items that earlier visits showed, once for each visit
    stories: tuple[Ref, ...] = ()  # an item of each story that the user follows
    split: frozenset[str] = frozenset()  # the items that the user took out of their stories
    interests: tuple[Interest, ...] = ()
    embeddings: dict[Interest, bytes | None] = field(default_factory=dict)
    rated: list[Feedback] = field(default_factory=list)
    opened: list[Feedback] = field(default_factory=list)
    skipped: list[Feedback] = field(default_factory=list)
    searched: list[tuple[str, float]] = field(default_factory=list)
    tags: dict[str, list[Feedback]] = field(default_factory=dict)
    mutes: tuple[Mute, ...] = ()  # those that have run out too
    rules: tuple[StoredRule, ...] = ()  # those with an effect, on or off
    unread: frozenset[str] = frozenset()  # the items that a preview supposes to be marked as unread
    feeds: frozenset[tuple[object, ...]] = frozenset()  # It changes with the subscriptions and their names.
    articles: str = ""  # It changes with the fetched articles that the user may search.
    variety: dict[str, float] = field(default_factory=dict)  # the user's own diversity and exploration, if set
    folders: dict[str, str] = field(default_factory=dict)  # by feed, like the priorities
    priorities: dict[str, int] = field(default_factory=dict)
    feed_names: dict[str, str] = field(default_factory=dict)  # those that the user gave


def history(database: Database, user: str) -> History:
    for row in database.read("users/history", user=user, limit=REMEMBERED_EVENTS, saved_rating=SAVED_RATING):
        embeddings = {
            Interest(label, weight, uri, is_filter=is_filter): embedding
            for label, weight, uri, is_filter, embedding in row["interests"]
        }
        return History(
            switched_off=frozenset(row["switched_off"] or ()),
            context_cleared=row["context_cleared"],
            visited=row["visited"],
            last_visit=row["last_visit"],
            passed=tuple(row["passed"]),
            stories=tuple(sorted(map(tuple, row["stories"]))),
            split=frozenset(row["split"]),
            interests=tuple(embeddings),
            embeddings=embeddings,
            rated=_feedback(row["rated"]),
            opened=_feedback(reversed(row["opened"])),
            skipped=_feedback(reversed(row["skipped"])),
            searched=[(text, time) for text, time in reversed(row["searched"])],
            tags=_tags(row["tags"]),
            mutes=tuple(_mute(*mute) for mute in row["mutes"]),
            rules=tuple(StoredRule(**rule) for rule in row["rules"]),
            feeds=frozenset(map(tuple, row["subscriptions"])),
            articles=digest(row["articles"]),
            variety={name: value for name, value in row["variety"].items() if value is not None},
            folders={feed: section for feed, section, _, _ in row["subscriptions"] if section},
            priorities={feed: priority for feed, _, priority, _ in row["subscriptions"] if priority},
            feed_names={feed: name for feed, _, _, name in row["subscriptions"] if name},
        )
    return History()


def _feedback(rows: Iterable[list[Any]]) -> list[Feedback]:
    return [Feedback((item, revision), *rest) for item, revision, *rest in rows]


def _tags(rows: Iterable[list[Any]]) -> dict[str, list[Feedback]]:
    tags: dict[str, list[Feedback]] = {}
    for tag, item, revision, time in rows:
        tags.setdefault(tag, []).append(Feedback((item, revision), time))
    return tags


def _mute(kind: Any, target: str, label: str, words: str | None, until: Any, expression: str | None) -> Mute:
    return StoredMute(kind, target, label, words, until and until.to_native(), expression).mute


def follow(database: Database, user: str, interest: Interest, embedding: bytes | None) -> None:
    """The interest's label is what the user typed."""
    given = {"text": interest.label, "uri": interest.uri, "weight": interest.weight, "is_filter": interest.is_filter}
    database.write("users/follow", user=user, embedding=embedding, **given)


def unfollow(database: Database, user: str, text: str, uri: str | None) -> bool:
    return bool(database.write("users/unfollow", user=user, text=text, uri=uri)[0]["removed"])


def rate(database: Database, user: str, ratings: Iterable[Rating]) -> list[tuple[str, str]]:
    """Store ratings. Returns, for each whose item the user may see, its id and `added`, `updated` or `unchanged`."""
    return _outcomes(database, "users/rate", user, ratings=[rating._asdict() for rating in ratings])


def record(database: Database, user: str, events: Iterable[Event]) -> list[tuple[str, str]]:
    """Store clicks and skips. Returns what `rate` does."""
    return _outcomes(database, "users/record", user, events=[event._asdict() for event in events])


def _outcomes(database: Database, query: str, user: str, **rows: Any) -> list[tuple[str, str]]:
    stored = database.write(query, user=user, section=None, now=datetime.now(UTC), revision=str(uuid4()), **rows)
    return [(item, outcome) for item, outcome in stored[0]["outcomes"]]


def unrate(database: Database, user: str, item: str) -> bool:
    return bool(database.write("users/unrate", user=user, item=item)[0]["removed"])


def record_query(database: Database, user: str, text: str, at: datetime) -> None:
    database.write("users/record_query", user=user, text=text, at=at)


def visit(database: Database, user: str, shown: Iterable[str], at: datetime) -> None:
    times = {"at": at, "since": at - VISIT_PAUSE}
    database.write("users/visit", user=user, section=None, shown=list(shown), limit=REMEMBERED_SIGHTINGS, **times)


def clear_context(database: Database, user: str, start: float | None, at: datetime) -> None:
    """`start` is that of the session, if one is going on."""
    database.write("users/clear_context", user=user, start=start, at=at)


def configure(database: Database, user: str, **properties: Any) -> None:
    database.write("users/configure", user=user, properties=properties)
