"""Feeds and subscriptions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from graphrec.model import Item, Subscription
from graphrec.store import lucene
from graphrec.store.database import Database
from graphrec.store.rows import native
from graphrec.store.undo import Step

PURGE_BATCH = 2000
PAUSE_MEMORY_DAYS = 2  # for how long after a pause it is remembered that a host limits requests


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


class DueFeed(NamedTuple):
    """A feed that is to be read, and what is known from the last time."""

    url: str
    login: str | None  # encrypted
    hosts: list[str]  # private ones, which an administrator typed
    etag: str | None
    last_modified: str | None
    digest: str | None
    failures: int
    recent: list[int]  # when its latest items appeared, in Unix time
    full_text: bool
    max_age: int  # seconds, as Cache-Control last gave them
    retry_after: datetime | None


class StoredFingerprints(NamedTuple):
    items: dict[str, list[str]]  # of the items that a feed's entries may be, by id
    purged: list[str]  # a line for each purged item: its fingerprint, then its id


class FinishedUpdate(NamedTuple):
    """An update whose entries are stored. cypher/feeds/finish_updates.cypher explains the fields."""

    url: str
    properties: Mapping[str, Any]
    ids: Sequence[str]
    forgotten: Sequence[str]
    privileged: bool


class Wanted(NamedTuple):
    """A feed to publish or subscribe to. cypher/feeds/subscribe.cypher explains the fields."""

    url: str
    address: str | None = None
    section: str | None = None
    title: str | None = None
    host: str | None = None
    checked: bool = True
    error: str | None = None


def create(database: Database, logins: Mapping[str, str | None]) -> set[str]:
    """Make the feeds at these addresses, each with its encrypted login. Returns those that never had an entry."""
    return set(database.write("feeds/create", feeds=list(logins.items()))[0]["empty"])


def create_unread(database: Database, url: str, login: str | None) -> None:
    database.write("feeds/create_unread", url=url, login=login)


def entry_caches(database: Database, urls: Iterable[str]) -> dict[str, str | None]:
    return {row["url"]: row["cache"] for row in database.read("feeds/entry_caches", urls=list(urls))}


def fingerprints(
    database: Database, sought: Iterable[tuple[str, Iterable[str], Iterable[str]]]
) -> dict[str, StoredFingerprints]:
    """By address, from each feed's address, the lookup keys of its entries and the ids that they may have."""
    feeds = [
        {"url": url, "keys": dict.fromkeys(lookup_keys, True), "ids": list(ids)} for url, lookup_keys, ids in sought
    ]
    rows = database.read("feeds/fingerprints", feeds=feeds) if feeds else []
    return {url: StoredFingerprints(dict(stored), purged) for url, stored, purged in rows}


def finish_updates(database: Database, updates: Iterable[FinishedUpdate]) -> dict[str, list[int]]:
    """Returns when each feed's latest items appeared."""
    rows = database.write("feeds/finish_updates", updates=[update._asdict() for update in updates])
    return {row["url"]: row["recent"] for row in rows}


def move(database: Database, url: str, new_url: str, private_url: str) -> str:
    """Returns the address that the feed is now stored under."""
    if url == new_url:
        return url
    return str(database.write("feeds/move", url=url, new_url=new_url, private_url=private_url)[0]["url"])


def moved_to(database: Database, user: str | None, url: str) -> str:
    """The address of the user's feed that has moved to `url`, or else `url`."""
    return url if user is None else str(database.read("feeds/moved_to", user=user, url=url)[0]["url"])


def publish(database: Database, wanted: Iterable[Wanted]) -> list[str]:
    """Returns `added` or `unchanged` for each, but nothing for one that could not be read and may not be public."""
    return [row["outcome"] for row in database.write("feeds/publish", feeds=[one._asdict() for one in wanted])]


def subscribe(database: Database, user: str, wanted: Iterable[Wanted]) -> list[tuple[str, bool]]:
    """Returns `added`, `updated` or `unchanged` for each, and whether the user has yet to get the feed's items."""
    rows = database.write("feeds/subscribe", user=user, feeds=[one._asdict() for one in wanted])
    return [(outcome, newcomer) for outcome, newcomer in rows]


def unsubscribe(database: Database, user: str, url: str) -> list[Step]:
    """Returns the undo of each subscription that `url` named."""
    return [Step("feeds/resubscribe", dict(row)) for row in database.write("feeds/unsubscribe", user=user, url=url)]


def readdress(database: Database, user: str, url: str, new_url: str, own_url: str) -> str:
    """Returns which of the two new addresses the user now reads."""
    return str(database.write("feeds/readdress", user=user, url=url, new_url=new_url, own_url=own_url)[0]["url"])


def change(database: Database, user: str, url: str, options: Mapping[str, Any]) -> list[str]:
    """Returns the addresses of the feeds that `url` named."""
    return [row["url"] for row in database.write("feeds/change", user=user, url=url, options=options)]


def refile(database: Database, user: str, sections: Mapping[str, str | None]) -> None:
    database.write("feeds/refile", user=user, sections=list(sections.items()))


def statuses(database: Database, user: str) -> list[FeedStatus]:
    return [FeedStatus(*map(native, row)) for row in database.read("feeds/subscriptions", user=user)]


def subscriptions(database: Database, user: str) -> list[Subscription]:
    return [Subscription(*row[:5]) for row in database.read("feeds/subscriptions", user=user)]


def due(database: Database, *, only_due: bool = False, urls: Sequence[str] | None = None) -> list[DueFeed]:
    return [DueFeed(*map(native, row)) for row in database.read("feeds/due", due=only_due, urls=urls)[0]["feeds"]]


def arrived(database: Database, user: str, since: datetime) -> int:
    return int(database.read("feeds/arrived", user=user, since=since)[0]["items"])


def host_pauses(database: Database) -> dict[str, datetime]:
    return {name: until.to_native() for name, until in database.read("feeds/host_pauses")}


def pause_host(database: Database, host: str, until: datetime) -> None:
    database.write("feeds/pause_host", name=host, until=until, days=PAUSE_MEMORY_DAYS)


def record_outcomes(
    database: Database, outcomes: Mapping[str, Mapping[str, Any]], privileged: Collection[str] = ()
) -> None:
    if outcomes:
        database.write("feeds/record_outcomes", outcomes=list(outcomes.items()), privileged=list(privileged))


def excerpts(database: Database, url: str, limit: int, attempts: int) -> list[str]:
    return list(database.read("feeds/excerpts", url=url, limit=limit, attempts=attempts)[0]["ids"])


def save_articles(
    database: Database, url: str, ids: Sequence[str], again: Sequence[str], whole: Iterable[Item]
) -> None:
    """`whole` has the items for which an article was found, with that as their content."""
    articles = {
        item.id: {"_content": item.content or None, "_html": item.html or None, **lucene.indexed(item)}
        for item in whole
    }
    database.write("feeds/save_articles", url=url, ids=ids, again=again, articles=articles)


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
