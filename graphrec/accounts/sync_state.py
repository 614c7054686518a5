"""What a user's reading apps sync: the entries of their feeds, what they saved or tagged, and each day's top stories.

An app files an entry once, under one feed, and never asks about it again. So a top story is a second entry for its
item, with the same state. Apps know feeds and entries by numbers, which are hashes of their first addresses and ids.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from graphrec import checks
from graphrec.cache import Cache
from graphrec.engine import Engine
from graphrec.model import Hit, Item, OtherReport
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.pipeline import ranked
from graphrec.store import items, sync
from graphrec.store.sync import END_OF_TIME, Place, Scope, SyncFeed, SyncRow

__all__ = ["END_OF_TIME", "Scope", "SyncEntry", "SyncFeed", "SyncState", "number"]

TOP_STORIES = 10  # a day

# A hash cannot be undone, and apps mostly ask for the numbers that they have just been given.
_ITEM_IDS: Cache[int, str] = Cache(100_000)


def number(*key: object) -> int:
    """A positive 64-bit integer. It has 19 decimal digits, so it is never taken for one of 16 hexadecimal ones."""
    return int.from_bytes(blake2b(ascii(key).encode(), digest_size=8).digest()) >> 2 | 1 << 62


class SyncEntry(NamedTuple):
    number: int
    place: Place
    feed: SyncFeed | None  # None is the feed of top stories, which also holds kept items that have no other
    story: str | None
    muted: bool
    read: bool
    starred: bool
    tags: Sequence[str]
    reason: str | None


class SyncState:
    """One user's feeds and entries, as they are at one request."""

    def __init__(self, engine: Engine, user: str) -> None:
        self._ranker, self._database, self._user = engine.ranker, engine.database, user
        self._view = view_of(engine.ranker.user(user))

    @cached_property
    def feeds(self) -> dict[str, SyncFeed]:
        """By address. A feed that has moved keeps its number, even if its old address is added again."""
        numbered: dict[int, SyncFeed] = {}
        for feed in sync.feeds(self._view):
            free = number(feed.first_url)
            while free in numbered:
                free = number(free)
            numbered[free] = feed._replace(number=free)
        return {feed.url: feed for feed in sorted(numbered.values(), key=lambda feed: feed.title.casefold())}

    def entries(self, scope: Scope, batch: int = 10_000) -> Iterator[SyncEntry]:
        """All of a scope, read as it is needed. Each batch sorts the scope anew, so they grow."""
        while True:
            rows = sync.entries(self._view, scope, batch + 1)
            found = [entry for row in rows[:batch] if (entry := self._entry(row))]
            _ITEM_IDS.keep({entry.number: entry.place.item for entry in found})
            yield from found
            if len(rows) <= batch:
                return
            scope, batch = scope._replace(start=rows[-1].place), 2 * batch

    def numbered(self, numbers: Iterable[int], *, oldest_first: bool = False) -> list[SyncEntry]:
        wanted = set(numbers)

        def among(ids: Iterable[str]) -> list[SyncEntry]:
            scope = Scope(ids=list(ids), oldest_first=oldest_first)
            return [entry for entry in self.entries(scope) if entry.number in wanted]

        found = among(_ITEM_IDS.many(wanted, lambda _: {}).values())
        if len(found) < len(wanted):
            ids = {_number(first, top): item for item, first, top in sync.ids(self._view, list(self.feeds))}
            _ITEM_IDS.keep(ids)
            found = among(ids[known] for known in wanted & ids.keys())
        return found

    def unread(self) -> dict[SyncFeed, tuple[int, int]]:
        """The number of each feed's unread entries, and when the latest arrived."""
        return {self.feeds[url]: counted for url, counted in sync.unread(self._view, list(self.feeds)).items()}

    def cards(self, entries: Iterable[SyncEntry]) -> dict[str, Item]:
        """The items of these entries, by id."""
        ids = {entry.place.item for entry in entries}
        return items.own(self._database, self._user, items.by_id(self._database, ids))

    def reports(self, entries: Iterable[SyncEntry]) -> dict[str, list[OtherReport]]:
        """The unmuted reports of these entries' stories, by story."""
        return self._view.reports({entry.story for entry in entries if entry.story})

    def rename_tag(self, tag: str, new: str | None) -> None:
        """On every item that has it. None removes it."""
        sync.retag(self._view, tag, new and checks.short_text(new, "A tag", 100))

    def choose_top_stories(self, reason: Callable[[Hit], str], at: datetime | None = None) -> None:
        """Fill today's places with the best unread stories of the last 24 hours."""
        now, chosen = checks.instant(at), sync.top_stories(self._view)
        midnight = now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0).timestamp() * 1000
        if (room := TOP_STORIES - sum(time >= midnight for time in chosen.values())) > 0:
            fresh = Filters(since=now - timedelta(days=1), exclude=chosen)
            if hits := ranked(self._ranker.requester(self._user, at=now), room, filters=fresh):
                sync.add_top_stories(self._view, [(hit.item.id, reason(hit)) for hit in hits], now)

    def _entry(self, row: SyncRow) -> SyncEntry | None:
        """A top story that is of no feed has only the one entry."""
        top = row.place.top
        feed = None if top else next((self.feeds[url] for url in sorted(row.feeds) if url in self.feeds), None)
        if not (top or feed) and "TOP_STORY" in row.marks:
            return None
        read, starred = "READ" in row.marks, "SAVED" in row.marks
        return SyncEntry(
            _number(row.first_id, top), row.place, feed, row.story, row.muted, read, starred, row.tags, row.reason
        )


def _number(item_id: str, top: bool) -> int:
    return number(item_id, "top") if top else number(item_id)
