"""Feeds and subscriptions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from graphrec.model import Subscription
from graphrec.store.database import Database

PURGE_BATCH = 2000


@dataclass(frozen=True, slots=True)
class FeedStatus(Subscription):
    """A subscription, with the user's options and the feed's health."""

    site: str | None
    priority: int
    paused: bool
    full_text: bool
    has_login: bool
    failures: int  # in a row
    gone: bool
    checked: datetime | None
    due: datetime | None
    latest: datetime | None  # the date of its newest item


class Claimed(NamedTuple):
    """A feed that this process is to read, and what the last reading left."""

    url: str
    login: str | None  # encrypted
    hosts: list[str]  # private ones, which an administrator typed
    etag: str | None
    last_modified: str | None
    digest: str | None
    failures: int
    recent: list[int]  # when its latest items appeared, in Unix time
    full_text: bool


class Known(NamedTuple):
    marks: dict[str, list[str]]  # the fingerprints of the items that a feed's entries may be
    purged: list[str]  # a line for each purged item: its fingerprint, then its id


class Ended(NamedTuple):
    """A reading whose entries are stored. cypher/feeds/stored.cypher explains the fields."""

    url: str
    about: Mapping[str, Any]
    ids: Sequence[str]
    forgotten: Sequence[str]


def create(database: Database, url: str) -> None:
    database.write("feeds/create", url=url)


def listings(database: Database, urls: Iterable[str]) -> dict[str, str | None]:
    return {row["url"]: row["listing"] for row in database.read("feeds/listing", urls=list(urls))}


def known(database: Database, sought: Iterable[tuple[str, Iterable[str], Iterable[str]]]) -> dict[str, Known]:
    """By address, from each feed's address, the clues of its entries and the ids that they may have."""
    feeds = [{"url": url, "clues": dict.fromkeys(clues, True), "ids": list(ids)} for url, clues, ids in sought]
    return {url: Known(dict(marks), purged) for url, marks, purged in database.read("feeds/known", feeds=feeds)}


def stored(database: Database, readings: Iterable[Ended]) -> dict[str, list[int]]:
    """Returns when each feed's latest items appeared."""
    rows = database.write("feeds/stored", readings=[reading._asdict() for reading in readings])
    return {row["url"]: row["recent"] for row in rows}


def move(database: Database, url: str, new_url: str, private_url: str) -> str:
    """Returns the address that the feed is now stored under."""
    if url == new_url:
        return url
    return str(database.write("feeds/move", url=url, new_url=new_url, private_url=private_url)[0]["url"])


def followed(database: Database, user: str | None, url: str) -> str:
    """The address of the user's feed that has moved to `url`, or else `url`."""
    return str(database.read("feeds/followed", user=user, url=url)[0]["url"])


def admit(database: Database, url: str, login: str | None, host: str | None) -> None:
    database.write("feeds/admit", url=url, login=login, host=host)


def await_feed(database: Database, url: str, title: str, login: str | None, user: str | None, error: str) -> bool:
    """Keep a feed that could not be reached. Returns whether the user may subscribe to it unseen."""
    return bool(database.write("feeds/await", url=url, title=title or None, login=login, user=user, error=error))


def publish(database: Database, url: str, host: str | None) -> str:
    """Returns `added` or `unchanged`."""
    return str(database.write("feeds/publish", url=url, host=host)[0]["outcome"])


def subscribe(
    database: Database,
    user: str,
    url: str,
    address: str,
    section: str | None = None,
    *,
    title: str | None = None,
    host: str | None = None,
    checked: bool = True,
) -> str:
    """Returns `added`, `updated` or `unchanged`."""
    options = {"address": address, "section": section, "title": title, "host": host, "checked": checked}
    return str(database.write("feeds/subscribe", user=user, url=url, **options)[0]["outcome"])


def unsubscribe(database: Database, user: str, url: str) -> bool:
    return bool(database.write("feeds/unsubscribe", user=user, url=url))


def change(database: Database, user: str, url: str, options: Mapping[str, Any]) -> list[str]:
    """Returns the addresses of the feeds that `url` named."""
    return [row["url"] for row in database.write("feeds/change", user=user, url=url, options=options)]


def statuses(database: Database, user: str) -> list[FeedStatus]:
    rows = database.read("feeds/subscriptions", user=user)
    return [FeedStatus(*(each.to_native() if hasattr(each, "to_native") else each for each in row)) for row in rows]


def subscriptions(database: Database, user: str) -> list[Subscription]:
    return [Subscription(*row[:5]) for row in database.read("feeds/subscriptions", user=user)]


def claim(database: Database, seconds: int, *, due: bool) -> list[Claimed]:
    return [Claimed(*row) for row in database.write("feeds/claim", seconds=seconds, due=due)[0]["feeds"]]


def hold(database: Database, urls: Collection[str], seconds: int) -> None:
    if urls:
        database.write("feeds/hold", urls=list(urls), seconds=seconds)


def settle(database: Database, outcomes: Mapping[str, Mapping[str, Any]]) -> None:
    if outcomes:
        database.write("feeds/settle", outcomes=list(outcomes.items()))


def truncated(database: Database, url: str, limit: int, attempts: int) -> list[str]:
    return list(database.read("feeds/truncated", url=url, limit=limit, attempts=attempts)[0]["ids"])


def completed(database: Database, url: str, ids: Sequence[str], again: Sequence[str]) -> None:
    database.write("feeds/completed", url=url, ids=ids, again=again)


def purge(database: Database, before: datetime) -> None:
    while database.write("feeds/purge", before=before, limit=PURGE_BATCH):
        pass


def star(
    database: Database, user: str, stars: Iterable[tuple[str, datetime | None]], rating: float, at: datetime
) -> None:
    database.write("feeds/star", user=user, stars=list(stars), rating=rating, at=at)


def login(database: Database, url: str) -> str | None:
    sealed: str | None = database.read("feeds/login", url=url)[0]["login"]
    return sealed
