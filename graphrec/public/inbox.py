"""A user's feeds as lists to work through: what is unread, saved and tagged."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, time
from typing import Literal

from graphrec import checks, folders
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Event
from graphrec.models.cache import UserLoader
from graphrec.public.base import UserScoped
from graphrec.public.searches import SavedSearches
from graphrec.ranking import paging
from graphrec.ranking.filters import Moment, item_ids, moment, view_of
from graphrec.ranking.paging import Page
from graphrec.ranking.sections import section_named
from graphrec.sources.addresses import shown_address
from graphrec.store import inbox, users
from graphrec.store.inbox import InboxFeed, Mark, State, Timeline
from graphrec.store.retrieval import View

__all__ = ["ORDERS", "Folder", "Inbox", "InboxFeed", "Order", "Page", "State", "unread_stories"]

type Order = Literal["rank", "date", "oldest"]

ORDERS = {"rank": paging.by_rank, "date": paging.by_date, "oldest": paging.by_date}
BATCH = 10_000  # items marked as read in one transaction


@dataclass(frozen=True, slots=True)
class Folder:
    """The feeds that a user filed under one section. Its name is its path, or None for the feeds in no folder."""

    name: str | None
    unread: int  # stories, where a feed counts entries; with those of the folders inside it
    feeds: tuple[InboxFeed, ...]  # only its own

    @property
    def label(self) -> str:
        return folders.label(self.name or "")

    @property
    def parent(self) -> str | None:
        return folders.parent(self.name)


class Inbox(UserScoped[str | None]):
    """A visitor, whose name is None, can read the public lists and mark nothing."""

    @property
    def searches(self) -> SavedSearches:
        return SavedSearches(self._engine, self._writer)

    def feeds(self) -> list[InboxFeed]:
        """The user's subscriptions and the public feeds, by title. Muted items are not counted."""
        return inbox.feeds(self._view())

    def folders(self) -> list[Folder]:
        """The same feeds by folder. Each folder comes before those inside it, and the unfiled feeds are last."""
        within: dict[str | None, list[InboxFeed]] = {}
        for feed in sorted(self.feeds(), key=lambda feed: (feed.folder is None, folders.order(feed.folder))):
            for name in folders.lineage(feed.folder) if feed.folder else (None,):
                within.setdefault(name, []).append(feed)
        return [
            Folder(name, unread_stories(feeds), tuple(feed for feed in feeds if feed.folder == name))
            for name, feeds in within.items()
        ]

    def items(
        self,
        feed: str | None = None,
        folder: str | None = None,
        *,
        order: Order = "date",
        unread: bool = True,
        limit: int = 20,
        cursor: str | None = None,
        use: Iterable[str] | None = None,
        at: datetime | None = None,
        fold: bool = True,
    ) -> Page:
        """A page of one feed, one folder, or all that the user may see. One feed's own list is never folded."""
        if order not in ORDERS:
            raise InputError(f"The order is one of {', '.join(ORDERS)}, not {order!r}.")
        requester = self._requester(use, at=at)
        view, feeds = view_of(requester.user), self._scope(requester.user, feed, folder)
        timeline = Timeline.of_feeds(view, feeds, unread=unread, fold=fold and feed is None, oldest=order == "oldest")
        return ORDERS[order](requester.for_news() if order == "rank" else requester, timeline, limit, cursor)

    def saved(self, limit: int = 20, cursor: str | None = None) -> Page:
        """What the user saved, latest first. Mutes do not hide what a user chose to keep."""
        return self._marked("SAVED", limit, cursor)

    def history(self, limit: int = 20, cursor: str | None = None) -> Page:
        """What the user opened, latest first."""
        return self._marked("OPENED", limit, cursor)

    def tagged(self, tag: str, limit: int = 20, cursor: str | None = None) -> Page:
        return self._marked("TAGGED", limit, cursor, _tag(tag))

    def tags(self) -> dict[str, int]:
        """The user's tags, each with its number of items."""
        return {tag: len(items) for tag, items in sorted(self._reader().history.tags.items())}

    def states(self, ids: Iterable[str], concepts: int = 4) -> dict[str, State]:
        """By id, for those of the items that the user may see, each with so many of its concepts."""
        concepts = int(checks.number(concepts, "The number of concepts", 0, 1000))
        return inbox.states(self._database, self._user, item_ids(ids), concepts)

    def feed_url(self, address: str) -> str | None:
        """The `url` under which the feed at an address is listed, if the user may see it."""
        found = inbox.feed(self._database, self._user, address)
        return found[0] if found else None

    def feed_urls(self, feed: str | None = None, folder: str | None = None) -> list[str]:
        """The `url` of each feed that a list is made of."""
        return self._scope(self._reader(), feed, folder) or [one.url for one in self.feeds()]

    def feed_of(self, item_id: str) -> str | None:
        """The address of an item's feed, unless that is private to other users."""
        found = self._reader().corpus.features(View(self._database, self._user).named([item_id]))
        url = found[item_id].feed if found else None
        return url if url and inbox.feed(self._database, self._user, url) else None

    def open(self, item_id: str, above: Iterable[str] = (), at: datetime | None = None) -> None:
        """Record a click. The cards seen above it are skips, unless the user has opened, rated or saved them."""
        user, item, now = self._writer, str(item_id), checks.instant(at)
        states = self.states([item, *item_ids(above)], concepts=0)
        _require(states.pop(item, None) is not None, item)
        passed = [one for one, state in states.items() if not (state.opened or state.saved or state.rating)]
        events = [Event(user, item, "click", now), *(Event(user, one, "skip", now) for one in passed)]
        users.record(self._database, user, events)
        self._engine.preparer.after_feedback(user, now)

    def mark_read(self, ids: Iterable[str]) -> list[str]:
        """Mark one item or several as read, which teaches nothing. Returns those that changed, for undoing it."""
        return inbox.read(self._database, self._writer, item_ids(ids))

    def mark_unread(self, ids: Iterable[str]) -> list[str]:
        return inbox.unmark(self._database, self._writer, "READ", item_ids(ids))

    def mark_all_read(
        self, feed: str | None = None, folder: str | None = None, *, before: Moment = None, as_of: Moment = None
    ) -> list[str]:
        """Mark all that a list shows as read, or only what is no newer than `before`. Returns what changed.

        What arrived after `as_of` stays unread, whatever its date. Give the time at which the list was shown.
        """
        user, reader = self._writer, self._reader()
        view, feeds = view_of(reader), self._scope(reader, feed, folder)
        timeline = Timeline.of_feeds(view, feeds, unread=True, fold=False, until=moment(before, time.min))
        marked, after, arrived = [], None, moment(as_of, time.max)
        while entries := timeline.page(BATCH, after):
            marked += inbox.read(self._database, user, (entry.ref[0] for entry in entries), arrived)
            after = entries[-1].place
        return marked

    def now(self) -> datetime:
        """The database's clock, which `as_of` is compared with."""
        return inbox.now(self._database)

    def save(self, item_id: str, at: datetime | None = None) -> None:
        """Keep an item. That counts as a like, unless it is rated."""
        _require(inbox.save(self._database, self._writer, str(item_id), checks.instant(at)), item_id)

    def unsave(self, item_id: str) -> None:
        inbox.unmark(self._database, self._writer, "SAVED", [str(item_id)])

    def tag(self, item_id: str, tag: str, at: datetime | None = None) -> None:
        _require(inbox.tag(self._database, self._writer, str(item_id), _tag(tag), checks.instant(at)), item_id)

    def untag(self, item_id: str, tag: str) -> None:
        inbox.unmark(self._database, self._writer, "TAGGED", [str(item_id)], _tag(tag))

    def _scope(self, reader: UserLoader, feed: str | None, folder: str | None) -> list[str] | None:
        """The feeds that a list is made of. None is everything."""
        if feed is None and folder is None:
            return None
        if feed is None:
            path = section_named(reader, folder)
            if filed := [url for url, name in reader.history.folders.items() if path in folders.lineage(name)]:
                return filed
            raise NotFoundError(f"There is no folder called {folder!r}. File a subscription under it first.")
        if folder is not None:
            raise InputError("A list is of a feed or of a folder. Give only one of them.")
        if url := self.feed_url(feed):
            return [url]
        raise NotFoundError(f"There is no feed at {shown_address(str(feed))} in this inbox. Subscribe to it first.")

    def _marked(self, mark: Mark, limit: int, cursor: str | None, tag: str | None = None) -> Page:
        timeline = Timeline.of_mark(View(self._database, self._user), mark, tag)
        return paging.by_date(self._requester(), timeline, limit, cursor)


def unread_stories(feeds: Collection[InboxFeed]) -> int:
    """How many the list of these feeds has, where each event counts once."""
    return sum(feed.alone for feed in feeds) + len({story for feed in feeds for story in feed.stories})


def _tag(text: str) -> str:
    return checks.short_text(text, "A tag", 100)


def _require(found: bool, item_id: str) -> None:
    if not found:
        raise NotFoundError(f"There is no item with the id {item_id!r}.")
