"""A user's subscriptions."""

from collections.abc import Iterable, Sequence
from copy import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from graphrec import checks, folders
from graphrec.background import Job, JobKind
from graphrec.errors import InputError, NotFoundError
from graphrec.feeds.full_text import fetch_articles, with_article
from graphrec.feeds.logins import feed_key
from graphrec.feeds.politeness import HostPauses
from graphrec.feeds.starred import import_starred
from graphrec.jobs.refresh_queue import RefreshProgress, RefreshQueue
from graphrec.jobs.subscription_queue import Status, SubscriptionQueue
from graphrec.model import Item, Report
from graphrec.public.base import UserScoped
from graphrec.public.inbox import Inbox
from graphrec.sources.addresses import shown_address, web_link, without_credentials
from graphrec.sources.documents import Document, load
from graphrec.sources.opml import Subscription, read_opml, write_opml
from graphrec.store import feeds, inbox
from graphrec.store.feeds import FeedStatus
from graphrec.store.undo import Step

__all__ = ["FeedStatus", "RefreshProgress", "Subscription", "Subscriptions"]

type Address = str | Path


class Subscriptions(UserScoped[str]):
    """A feed is named by its `url` in the list, or by the address that was subscribed to."""

    def list(self) -> list[FeedStatus]:
        """Each subscription with its options and its health, by title."""
        return feeds.statuses(self._database, self._user)

    def rename(self, url: Address, title: str | None) -> None:
        """Give a feed a name of this user's own. None brings back the publisher's."""
        self._change(url, title=checks.short_text(title, "A feed's name", 200) if title else None)

    def move(self, url: Address, section: str | None) -> None:
        """Put a feed in a folder, such as `Tech` or `Tech / Python`, or in none."""
        self._change(url, section=folders.checked(section))

    def rename_folder(self, folder: str, name: str) -> None:
        """Give a folder another path, which may put it inside another or merge the two. Its folders go along."""
        if not (path := folders.checked(name)):
            raise InputError("A folder needs a name.")
        self._refile(folder, path)

    def remove_folder(self, folder: str) -> None:
        """Its feeds and folders stay, one level further out."""
        self._refile(folder, folders.parent(folder))

    def refresh(self, feed: Address | None = None, folder: str | None = None) -> RefreshProgress:
        """Read one feed, a folder or all of the inbox's feeds now. A closed feed is tried only if it is named."""
        urls = Inbox(self._engine, self._user).feed_urls(self._named(feed) if feed else None, folder)
        idle = {one.url for one in self.list() if one.paused or (one.gone and not feed)}
        wanted = [url for url in urls if url not in idle and web_link(url)]
        if feed and not wanted:
            raise InputError(
                "That feed is paused. Resume it first." if urls[0] in idle else "That feed is not on the web."
            )
        RefreshQueue(self._engine, self._user).add(wanted)
        return self.refresh_progress()

    def refresh_progress(self) -> RefreshProgress:
        """Of the latest refresh. Only under `serve` can it still be `running` when `refresh` has returned."""
        return RefreshQueue(self._engine, self._user).progress()

    def set_address(self, url: Address, new_url: Address, *, trusted: bool = True) -> str:
        """Read a feed from another address, keeping its options and items. Returns its `url` in the list.

        Nothing changes if no feed answers there. Pass `trusted=False` for an address from anyone else.
        """
        url = self._engine.feeds.readdress(self._user, self._change(url), new_url, trusted=trusted)
        self._engine.annotate_changes()
        return url

    def pause(self, url: Address) -> None:
        """Get nothing new from a feed, unless it is public. Its items stay."""
        self._change(url, paused=True)

    def resume(self, url: Address) -> None:
        self._change(url, paused=None)

    def prioritise(self, url: Address, priority: int) -> None:
        """Rank a feed's items lower (-1), as usual (0) or higher (1)."""
        if priority not in (-1, 0, 1):
            raise InputError(f"A feed's priority is -1, 0 or 1, not {priority!r}.")
        self._change(url, priority=int(priority))

    def set_full_text(self, url: Address, on: bool = True) -> None:
        """Fetch each entry's page and keep its article for this user, starting with the newest that are stored."""
        engine, key = self._engine, self._change(url, full_text=bool(on))
        if on:
            engine.background.run(Job(JobKind.FETCH_ARTICLES, key), lambda: fetch_articles(engine.feeds, key))

    def full_text(self, item: Item) -> Item:
        """One item with the article from its page, which is fetched now and not stored."""
        if not (url := web_link(item.url)):
            raise InputError("This story has no page of its own on the web.")
        feed = Inbox(self._engine, self._user).feed_of(item.id)
        login = next((feeds.login(self._database, one.url) for one in self.list() if one.url == feed), None)
        with HostPauses(self._database).recording():
            page = self._engine.feeds.get(url, login)
        if not (whole := with_article(item, page)):
            raise InputError("The story's page has no more text than this. It may need a login or scripts.")
        return whole

    def remove(self, url: Address) -> Sequence[Step]:
        """Unsubscribe, and forget the feed's login. Returns what would take that back."""
        if not (ended := feeds.unsubscribe(self._database, self._user, self._named(url))):
            raise self._unknown(url)
        return ended

    def export_opml(self) -> str:
        """The subscriptions on the web, with sections as folders and without logins."""
        on_the_web = (feed for feed in self.list() if web_link(feed.url))
        return write_opml(Subscription(feed.url.partition("#")[0], feed.title, feed.section) for feed in on_the_web)

    def import_opml(self, source: Address | bytes) -> Report:
        """Subscribe to each feed of a list: a file, an address, or the bytes of an upload."""
        report = self._engine.feeds.add_list(read_opml(_document(source)), self._user)
        self._engine.annotate_changes()
        return report

    def enqueue(self, feeds: Iterable[Subscription] | bytes, file: str = "The file") -> None:
        """Subscribe in the background, to some feeds or to those in the bytes of an OPML file."""
        listed = read_opml(Document(f"file:///{quote(file)}", feeds)) if isinstance(feeds, bytes) else feeds
        SubscriptionQueue(self._engine).add(self._user, listed)

    def progress(self) -> Status:
        """How far the enqueued feeds have come: `done`, `total` and `failures`."""
        return SubscriptionQueue(self._engine).of(self._user)

    def import_starred(self, source: Address | bytes) -> Report:
        """Save and like the starred items of another reader's JSON export. Only this user sees them."""
        report = import_starred(self._database, self._user, _document(source))
        self._engine.annotate_changes()
        return report

    def _change(self, url: Address, **options: Any) -> str:
        for key in feeds.change(self._database, self._user, self._named(url), options):
            return key
        raise self._unknown(url)

    def _refile(self, folder: str, path: str | None) -> None:
        def renamed(section: str | None) -> str | None:
            return folders.checked((path or "") + (section or "").removeprefix(folder))

        moved = {feed.url: renamed(feed.section) for feed in self.list() if folder in folders.lineage(feed.section)}
        if not moved:
            raise NotFoundError(f"There is no folder called {folder[:100]!r}. Give its whole path.")
        feeds.refile(self._database, self._user, moved)
        for search in inbox.searches(self._database, self._user):
            if folder in folders.lineage(section := search.options.get("section")) and (section := renamed(section)):
                inbox.save_search(
                    self._database, self._user, replace(search, options={**search.options, "section": section})
                )

    def _named(self, url: Address) -> str:
        typed = str(url).strip()
        return typed if without_credentials(typed) == typed else feed_key(typed, typed, self._user)

    def _unknown(self, url: Address) -> NotFoundError:
        return NotFoundError(f"{self._user} has no subscription to {shown_address(str(url))}.")


def _document(source: Address | bytes) -> Document:
    return Document("file:///The%20file", source) if isinstance(source, bytes) else load(source)
