"""Brings feeds into the graph: for everyone, or as one user's subscriptions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from graphrec.errors import FetchError, InputError
from graphrec.feeds import schedule
from graphrec.feeds.entries import GROUP, store_updates
from graphrec.feeds.entry_cache import full_update
from graphrec.feeds.logins import Logins, feed_key, holds_secret
from graphrec.feeds.politeness import HostPauses, politely
from graphrec.model import Feed, Report, Skip
from graphrec.runtime.progress import progress
from graphrec.runtime.threads import grouped
from graphrec.settings import Settings
from graphrec.sources.addresses import host_of, is_private_host, shown_address, without_credentials
from graphrec.sources.discovery import find_feed
from graphrec.sources.documents import Document, is_address, load
from graphrec.sources.feeds import read_feed
from graphrec.sources.fetch import fetch, is_temporary, web_address
from graphrec.sources.opml import Subscription
from graphrec.store import feeds
from graphrec.store.database import Database
from graphrec.store.rows import digest

MAX_URL = 2000  # characters; Neo4j's index keys end at 8 kB


@dataclass(frozen=True, slots=True)
class _Fetched:
    address: str  # the one that answered with the feed
    document: Document
    feed: Feed
    typed: str = field(repr=False)  # It may hold a password.
    host: str | None = None  # a private one that an administrator typed


@dataclass(frozen=True, slots=True)
class _Registered:
    """A feed that is in the graph, and whose entries are yet to be stored."""

    url: str
    found: _Fetched
    outcome: str
    new_subscriber: bool


class Feeds:
    def __init__(self, database: Database, settings: Settings, home: Path) -> None:
        self.database = database
        self._allowed_hosts = settings.private_hosts
        self._logins = Logins(home)
        self.shortest_wait = timedelta(minutes=settings.refresh_minutes)

    def publish(self, source: str | Path, *, secret_too: bool = False) -> Report:
        """Read an administrator's feed, for everyone to see."""
        if not secret_too:
            _refuse_secret(str(source))
        return self._store([self._register(self._find_now(source, trusted=True), None)])[0]

    def subscribe(self, user: str, source: str | Path, section: str | None, *, trusted: bool) -> tuple[str, Report]:
        """Returns whether the subscription was `added`, `updated` or `unchanged`, and what became of the entries.

        A `trusted` source comes from whoever runs graphrec, so it may be a file, or on a private network.
        """
        registered = self._register(self._find_now(source, trusted=trusted), user, section)
        return registered.outcome, self._store([registered])[0]

    def keep(self, user: str, entry: Subscription, error: str | None = None) -> str:
        """Subscribe without fetching. Returns `added`, `updated` or `unchanged`.

        That proves no right to the feed, so the user gets nothing until it is read with no more rights than theirs.
        """
        url, address = self._create_unread(entry, user), without_credentials(entry.url.strip())
        title = entry.title or None
        return feeds.subscribe(
            self.database, user, url, address, entry.section, title=title, checked=False, error=error
        )[0]

    def readdress(self, user: str, url: str, source: str | Path, *, trusted: bool) -> str:
        """Read a subscription from another source, with its options and items. Returns the feed's new address."""
        database, found = self.database, self._find_now(source, trusted=trusted)
        new, own = self._key(found, user), {feed.url: feed for feed in feeds.statuses(database, user)}
        if new != url:
            if new in own:
                raise InputError(f"You read that feed already, as {own[new].title}. Remove one of the two.")
            new = feeds.readdress(database, user, url, new, f"{new}#moved-{uuid4().hex[:20]}")
            feeds.unsubscribe(database, user, url)
        self._store([self._register(found, user, url=new)])
        if own[url].paused:
            feeds.change(database, user, new, {"paused": True})
        return new

    def add_list(self, listed: list[Subscription], user: str | None) -> Report:
        """Add the feeds of a list, which anyone may have written. One that cannot be read is kept, with its error."""
        report, pauses = Report(), HostPauses(self.database)

        @contextmanager
        def noting_failure(entry: Subscription) -> Iterator[None]:
            try:
                yield
            except (FetchError, InputError) as error:
                try:
                    report.count(self._keep_failed(entry, user, error))
                except (FetchError, InputError) as refusal:
                    report.skipped.append(Skip(shown_address(entry.url), str(refusal)))

        def find(entry: Subscription) -> _Fetched:
            if user is None:
                _refuse_secret(entry.url)
            return self._find(entry.url, trusted=False, on_redirect=pauses.check)

        def registering() -> Iterator[tuple[Subscription, _Registered]]:
            tasks = ((entry.url, entry) for entry in listed)
            for entry, found in politely(find, tasks, pauses):
                with noting_failure(entry):
                    yield entry, self._register(found.result(), user, entry.section, entry.title)
                advance(1)

        with progress("Reading feeds", len(listed)) as advance:
            storing = grouped(lambda group: self._store([registered for _, registered in group]), registering(), GROUP)
            for (entry, registered), stored in storing:
                with noting_failure(entry):
                    stored()
                    report.count(registered.outcome)
        return report

    def is_privileged(self, hosts: Iterable[str | None]) -> bool:
        """Whether any of these hosts is a private one that not every user may fetch from."""
        return any(host and host not in self._allowed_hosts for host in hosts)

    def get(self, url: str, login: str | None, hosts: Iterable[str] = (), **options: Any) -> Document:
        """Download an address with a feed's encrypted login. Beyond the settings, only `hosts` may be private."""
        allowed = [*self._allowed_hosts, *hosts]
        return fetch(feed_key(url), allow_private=allowed, login_of=self._logins.unseal(login), **options)

    def follow_move(self, url: str, document: Document) -> str:
        """Follow a permanent redirect. Returns the address that the feed is now stored under.

        A private feed keeps a mark of where it came from, so that only those who know that address can join it.
        """
        if not document.moved_to or len(document.moved_to) > MAX_URL:
            return url
        new, mark = feed_key(document.moved_to), url.partition("#")[2]
        private = f"{new}#{mark or f'moved-{digest(url)}'}"
        return feeds.move(self.database, url, private if mark else new, private)

    def _find_now(self, source: str | Path, *, trusted: bool) -> _Fetched:
        """A person waits for this one request, so it is made even while its host has its pause."""
        with HostPauses(self.database).recording():
            return self._find(source, trusted=trusted)

    def _find(self, source: str | Path, *, trusted: bool, **options: Any) -> _Fetched:
        typed = _typed(source)
        if trusted and not is_address(source):
            document = load(source)
            return _Fetched(document.url, document, read_feed(document), typed)
        first = load(typed) if trusted else fetch(typed, allow_private=self._allowed_hosts, **options)
        # A host that is public now must not be allowed to turn private later.
        host = host_of(typed) if trusted and is_private_host(host_of(typed)) else None
        get = partial(fetch, allow_private=[*self._allowed_hosts, host or ""], login_of=typed, **options)
        return _Fetched(*find_feed(typed, first, get, MAX_URL), typed, host)

    def _key(self, found: _Fetched, user: str | None) -> str:
        url = self.follow_move(feed_key(found.address, found.typed, user), found.document)
        return feeds.moved_to(self.database, user, url)

    def _register(
        self, found: _Fetched, user: str | None, section: str | None = None, title: str = "", url: str | None = None
    ) -> _Registered:
        database, host, url = self.database, found.host, url or self._key(found, user)
        feeds.create(database, url, self._logins.seal(found.typed))
        if user is None:
            return _Registered(url, found, feeds.publish(database, url, host=host) or "", new_subscriber=False)
        address, name = without_credentials(found.typed), title if title not in ("", found.feed.title) else None
        return _Registered(url, found, *feeds.subscribe(database, user, url, address, section, title=name, host=host))

    def _store(self, group: list[_Registered]) -> list[Report]:
        found, now = {one.url: one.found for one in group}, datetime.now(UTC)
        updates = {url: full_update(one.feed) for url, one in found.items()}
        privileged = [url for url, one in found.items() if self.is_privileged([one.host])]
        stored = store_updates(self.database, updates, privileged)
        recent = {
            one.url: _listed_times(one.found.feed, now) if one.new_subscriber else stored[one.url].recent
            for one in group
        }
        outcomes = {
            url: schedule.succeeded(one.document, recent[url], self.shortest_wait, now) for url, one in found.items()
        }
        feeds.record_outcomes(self.database, outcomes)
        return [_as_if_new(stored[one.url].ids) if one.new_subscriber else stored[one.url].report for one in group]

    def _create_unread(self, entry: Subscription, user: str | None) -> str:
        typed = _typed(entry.url)
        web_address(typed)  # Refuses what could never be fetched, such as a file or a broken login.
        url = feed_key(typed, typed, user)
        if user is not None:  # They may read it already: since a redirect, through its site, or with a login.
            url = min(feeds.change(self.database, user, url, {}), default=url)
        feeds.create_unread(self.database, url, self._logins.seal(typed))
        return url

    def _keep_failed(self, entry: Subscription, user: str | None, error: FetchError | InputError) -> str:
        """Nobody can edit the address of a public feed, so that is kept only if it may come back by itself."""
        if user is not None:
            return self.keep(user, entry, str(error))
        if is_temporary(error) and not holds_secret(entry.url):
            url = self._create_unread(entry, None)
            if outcome := feeds.publish(self.database, url, title=entry.title or None, error=str(error)):
                return outcome
        raise error


def _typed(source: str | Path) -> str:
    typed = str(source).strip()
    if len(typed.encode(errors="replace")) > MAX_URL:
        raise InputError(f"A feed's address can have at most {MAX_URL:,} characters.")
    return typed


def _refuse_secret(source: str) -> None:
    if is_address(source) and holds_secret(source):
        raise InputError(
            "The address seems to hold a login or a secret, and everyone would see the feed. Subscribe a user to it "
            "instead, or import it by itself with --public (public=True)."
        )


def _listed_times(feed: Feed, now: datetime) -> list[int]:
    """When a feed's latest entries appeared, going by nothing that was stored before a new subscriber came."""
    return sorted(int((entry.published or now).timestamp()) for entry in feed.entries)[-10:]


def _as_if_new(ids: list[str]) -> Report:
    """A new subscriber's counts must not tell that someone else reads the feed."""
    return Report(added=len(set(ids)), unchanged=len(ids) - len(set(ids)))
