"""What a user's reading apps sync: every entry of their feeds that is not muted, and each day's top stories.

An app files an entry once, under one feed, and never asks about it again. So a top story is a second entry for its
item, with the same state, and a later report of its event cannot displace it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from graphrec import checks
from graphrec.engine import Engine
from graphrec.model import Hit, Item
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.pipeline import ranked
from graphrec.store import accounts, inbox, items
from graphrec.store.accounts import Synced
from graphrec.store.inbox import InboxFeed

MAX_ITEMS = 20_000
TOP_STORIES = 10  # a day


def number(*key: object) -> int:
    """A positive 64-bit integer. It has 19 decimal digits, so it is never taken for one of 16 hexadecimal ones."""
    return int.from_bytes(blake2b(ascii(key).encode(), digest_size=8).digest()) >> 2 | 1 << 62


class SyncEntry(NamedTuple):
    number: int
    item: str
    feed: InboxFeed | None  # None is the feed of top stories, which also holds saved items that have no other
    arrived: int  # in milliseconds
    listed: bool  # if not, it is muted, or here only because it is saved
    read: bool
    starred: bool
    others: Sequence[str]  # the other reports of its story that are not muted
    reason: str = ""


class SyncState:
    """One user's entries, as they are at one request."""

    def __init__(self, engine: Engine, user: str) -> None:
        self._ranker, self._database, self._user = engine.ranker, engine.database, user
        self._view = view_of(engine.ranker.user(user))

    @cached_property
    def feeds(self) -> list[InboxFeed]:
        return inbox.feeds(self._view)

    @cached_property
    def entries(self) -> list[SyncEntry]:
        """The latest to arrive come first."""
        stories: dict[tuple[str | None, str | None], list[Synced]] = defaultdict(list)
        for row in self._rows:
            stories[row.story, None if row.story else row.id].append(row)
        feeds = {feed.url: feed for feed in self.feeds}
        entries = [entry for reports in stories.values() for entry in _entries(reports, feeds)]
        return sorted(entries, key=lambda entry: entry.arrived)[::-1]

    def numbered(self, numbers: Iterable[int]) -> list[SyncEntry]:
        wanted = set(numbers)
        return [entry for entry in self.entries if entry.number in wanted]

    def cards(self, entries: Iterable[SyncEntry]) -> dict[str, Item]:
        """The items of these entries and of their stories, by id."""
        ids = {item for entry in entries for item in (entry.item, *entry.others)}
        return items.own(self._database, self._user, items.by_id(self._database, ids))

    def choose_top_stories(self, reason: Callable[[Hit], str], at: datetime | None = None) -> None:
        """Fill today's places with the best unread stories of the last 24 hours. Call it before `entries` is read."""
        now = checks.instant(at)
        midnight = now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0).timestamp() * 1000
        chosen = {row.id: row.top[0] for row in self._rows if row.top}
        if (room := TOP_STORIES - sum(time >= midnight for time in chosen.values())) > 0:
            fresh = Filters(since=now - timedelta(days=1), exclude=chosen)
            if hits := ranked(self._ranker.requester(self._user, at=now), room, filters=fresh):
                accounts.add_top_stories(self._database, self._user, [(hit.item.id, reason(hit)) for hit in hits], now)
                del self._rows

    @cached_property
    def _rows(self) -> list[Synced]:
        return accounts.synced(self._view, MAX_ITEMS)


def _entries(reports: Sequence[Synced], feeds: Mapping[str, InboxFeed]) -> Iterator[SyncEntry]:
    """The entries of one story."""
    feed_of = {row.id: next((feeds[url] for url in sorted(row.feeds) if url in feeds), None) for row in reports}
    shown = [row for row in reports if not row.muted]
    first_top = next((row for row in shown if row.top), None)
    for row in reports:
        feed, others = feed_of[row.id], [other.id for other in shown if other is not row]
        entry = SyncEntry(
            number(row.id), row.id, feed, row.seen, bool(feed) and not row.muted, row.read, row.saved, others
        )
        if entry.feed or not row.top:
            yield entry
        if row.top:
            chosen, why = row.top
            yield entry._replace(
                number=number(row.id, "top"), feed=None, arrived=chosen, listed=row is first_top, reason=why
            )
