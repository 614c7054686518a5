"""What a user's reading apps sync. Times are in milliseconds."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphrec.store.retrieval import View

END_OF_TIME = 2**63 - 1


class Place(NamedTuple):
    """Where an entry stands in a list."""

    arrived: int
    published: int
    item: str
    top: bool


class Scope(NamedTuple):
    """The items of these feeds, with these marks or with these ids, and which of their entries are wanted."""

    feeds: Sequence[str] = ()
    marks: Sequence[str] = ()
    ids: Sequence[str] = ()
    read: bool | None = None  # True includes what is muted
    since: int = 0
    until: int = END_OF_TIME
    oldest_first: bool = False
    start: Place | None = None


class SyncRow(NamedTuple):
    place: Place
    first_id: str  # differs in a copy that was made when its feed's address changed
    feeds: list[str]
    story: str | None
    muted: bool
    marks: list[str]
    tags: list[str]
    reason: str | None  # of a top story


class SyncFeed(NamedTuple):
    url: str
    first_url: str
    title: str
    folder: str | None
    site: str | None
    subscribed: bool  # if not, it is public
    number: int = 0


def feeds(view: View) -> list[SyncFeed]:
    return [SyncFeed(*row) for row in view.database.read("sync/feeds", user=view.user)]


def entries(view: View, scope: Scope, limit: int) -> list[SyncRow]:
    parameters = scope._asdict() | {"start": scope.start and list(scope.start), "limit": limit}
    [found] = view.database.read("sync/entries", **parameters, **view.parameters)
    return [SyncRow(Place(*place), *row) for place, *row in found["entries"]]


def ids(view: View, feeds: Sequence[str]) -> list[tuple[str, str, bool]]:
    """Each item's id and its first one, and whether this is its entry as a top story."""
    return list(view.database.read("sync/ids", user=view.user, feeds=feeds)[0]["items"])


def unread(view: View, feeds: Sequence[str]) -> dict[str, tuple[int, int]]:
    """By feed, the number of unread entries and when the latest arrived."""
    rows = view.database.read("sync/unread", feeds=feeds, **view.parameters)
    return {url: (count, latest) for url, count, latest in rows}


def top_stories(view: View) -> dict[str, int]:
    """By item, when it was chosen."""
    return dict(view.database.read("sync/top_stories", user=view.user)[0]["chosen"])


def add_top_stories(view: View, stories: Sequence[tuple[str, str]], at: datetime) -> None:
    view.database.write("sync/add_top_stories", user=view.user, stories=stories, at=at)


def retag(view: View, tag: str, new: str | None) -> None:
    view.database.write("sync/retag", user=view.user, tag=tag, new=new)
