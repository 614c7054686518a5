"""What a user has read, saved and tagged, and lists of items in order of time."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from graphrec.model import Step
from graphrec.query.syntax import as_words
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref, View

# Where an item stands in a list: its time, in Neo4j's own spelling so that no precision is lost, and its id.
type Place = tuple[str, str]
type Mark = Literal["READ", "SAVED", "OPENED", "TAGGED"]

_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class InboxFeed:
    url: str
    title: str
    folder: str | None
    unread: int
    subscribed: bool  # if not, the feed is public
    # The unread items as a folded list has them: how many are in no story, and the others' stories.
    alone: int = field(default=0, repr=False, compare=False)
    stories: Sequence[int] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class State:
    """What a user has done with an item, and the concepts that it is most about."""

    read: bool
    opened: bool
    saved: bool
    rating: float | None
    tags: tuple[str, ...]
    concepts: tuple[Step, ...]
    from_feed: bool


@dataclass(frozen=True, slots=True)
class SavedSearch:
    """Run it as `user.search(saved.query, **saved.options)`."""

    name: str
    query: str
    options: Mapping[str, Any]


class InboxItem(NamedTuple):
    ref: Ref
    place: Place


@dataclass(frozen=True)
class Timeline:
    """A list of items in order of time, that can be read a page at a time."""

    view: View
    query: str
    parameters: Mapping[str, Any]

    @classmethod
    def of_feeds(
        cls,
        view: View,
        feeds: Sequence[str] | None,
        *,
        unread: bool,
        fold: bool,
        until: datetime | None = None,
        oldest: bool = False,
    ) -> Timeline:
        """With `feeds` None, of every item."""
        parameters = {"feeds": feeds, "unread": unread, "fold": fold, "until": (until or _END_OF_TIME).isoformat()}
        everything = "inbox/everything_oldest" if oldest else "inbox/everything"
        return cls(view, everything if feeds is None else "inbox/of_feeds", parameters | {"oldest": oldest})

    @classmethod
    def of_mark(cls, view: View, mark: Mark, tag: str | None = None) -> Timeline:
        return cls(
            view,
            "inbox/marked",
            {"mark": mark, "tag": tag, "feeds": None, "unread": False, "fold": False, "oldest": False},
        )

    @property
    def is_folded(self) -> bool:
        return bool(self.parameters["fold"])

    def page(self, limit: int, after: Place | None = None, last: Place | None = None) -> list[InboxItem]:
        parameters = {**self.view.parameters, **self.parameters, "limit": limit, "after": after, "last": last}
        rows = self.view.database.read(self.query, **parameters)[0]["entries"]
        return [InboxItem((item, revision), (time, item)) for item, revision, time in rows]


def feeds(view: View) -> list[InboxFeed]:
    return [InboxFeed(*row) for row in view.database.read("inbox/feeds", **view.parameters)[0]["feeds"]]


def feed(database: Database, user: str | None, address: str | Path) -> tuple[str, str] | None:
    """The stored address and the title of a feed that the user may see."""
    address = address.resolve().as_uri() if isinstance(address, Path) else address
    return next(((url, title) for url, title in database.read("inbox/feed", user=user, address=address)), None)


def states(database: Database, user: str | None, ids: Iterable[str], limit: int) -> dict[str, State]:
    rows = database.read("inbox/states", user=user, section=None, ids=list(ids), limit=limit)[0]["states"]
    return {
        item: State(
            read="READ" in marks,
            opened="OPENED" in marks,
            saved="SAVED" in marks,
            rating=rating,
            tags=tuple(sorted(tags)),
            concepts=tuple(Step(*concept) for concept in concepts),
            from_feed=from_feed,
        )
        for item, marks, rating, tags, from_feed, concepts in rows
    }


def read(database: Database, user: str, ids: Iterable[str], arrived: datetime | None = None) -> list[str]:
    return list(database.write("inbox/read", user=user, section=None, ids=list(ids), arrived=arrived)[0]["ids"])


def now(database: Database) -> datetime:
    found: datetime = database.read("inbox/now")[0]["now"].to_native()
    return found


def unmark(database: Database, user: str, mark: Mark, ids: Iterable[str], tag: str | None = None) -> list[str]:
    return list(database.write("inbox/unmark", user=user, mark=mark, ids=list(ids), tag=tag)[0]["ids"])


def save(database: Database, user: str, item: str, at: datetime) -> bool:
    return bool(database.write("inbox/save", user=user, section=None, item=item, at=at))


def tag(database: Database, user: str, item: str, tag: str, at: datetime) -> bool:
    return bool(database.write("inbox/tag", user=user, section=None, item=item, tag=tag, at=at))


def searches(database: Database, user: str | None) -> list[SavedSearch]:
    rows = database.read("inbox/searches", user=user)
    return [
        SavedSearch(name, query if is_expression else as_words(query), json.loads(options))
        for name, query, options, is_expression in rows
    ]


def save_search(database: Database, user: str, search: SavedSearch) -> None:
    options = json.dumps(search.options)
    database.write("inbox/save_search", user=user, name=search.name, query=search.query, options=options)


def forget_search(database: Database, user: str, name: str) -> bool:
    return bool(database.write("inbox/forget_search", user=user, name=name)[0]["removed"])
