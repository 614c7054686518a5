"""Brings feeds into the graph: for everyone, or as one user's subscriptions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from graphrec.errors import FetchError, InputError
from graphrec.feeds import schedule
from graphrec.feeds.entries import store_updates
from graphrec.feeds.entry_cache import FeedUpdate, full_update
from graphrec.feeds.logins import Logins, feed_key, holds_secret
from graphrec.feeds.politeness import HostPauses, politely
from graphrec.model import Feed, Report, Skip
from graphrec.runtime.progress import progress
from graphrec.runtime.threads import grouped
from graphrec.settings import Settings
from graphrec.sources.addresses import host_of, is_private_host, shown_address, without_credentials
from graphrec.sources.discovery import find_feed
from graphrec.sources.documents import Document, is_address, load
from graphrec.sources.feeds import is_page, read_feed
from graphrec.sources.fetch import fetch, is_temporary, web_address
from graphrec.sources.opml import Subscription
from graphrec.store import feeds
from graphrec.store.database import Database
from graphrec.store.feeds import Wanted
from graphrec.store.rows import batched, digest

BATCH = 20  # feeds of a list that are entered in the graph together
GROUP = 3 * BATCH  # that may wait to be stored
MAX_URL = 2000  # characters; Neo4j's index keys end at 8 kB


@dataclass(frozen=True, slots=True)
class _Fetched:
    address: str  # the one that answered with the feed
    document: Document
    typed: str = field(repr=False)  # It may hold a password.
    host: str | None = None  # a private one that an administrator typed


@dataclass(frozen=True, slots=True)
class _Read:
    """A feed that is ready to be stored."""

    wanted: Wanted
    login: str | None  # encrypted
    document: Document
    update: FeedUpdate
    times: list[int]  # when its latest entries appeared, going by nothing that was stored before a subscriber came


@dataclass(frozen=True, slots=True)
class _Registered:
    """A feed that is in the graph, and whose entries are yet to be stored."""

    read: _Read
    outcome: str
    new_subscriber: bool
    empty: bool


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
        return self._store(self._register([self._read(self._find_now(source, trusted=True), None)], None))[0]

    def subscribe(self, user: str, source: str | Path, section: str | None, *, trusted: bool) -> tuple[str, Report]:
        """Returns whether the subscription was `added`, `updated` or `unchanged`, and what became of the entries.

        A `trusted` source comes from whoever runs graphrec, so it may be a file, or on a private network.
        """
        [registered] = self._register([self._read(self._find_now(source, trusted=trusted), user, section)], user)
        return registered.outcome, self._store([registered])[0]

    def keep(self, user: str, entry: Subscription, error: str | None = None) -> str:
        """Subscribe without fetching. Returns `added`, `updated` or `unchanged`.

        That proves no right to the feed, so the user gets nothing until it is read with no more rights than theirs.
        """
        url, address = self._create_unread(entry, user), without_credentials(entry.url.strip())
        wanted = Wanted(url, address, entry.section, entry.title or None, checked=False, error=error)
        [(outcome, _)] = feeds.subscribe(self.database, user, [wanted])
        return outcome

    def readdress(self, user: str, url: str, source: str | Path, *, trusted: bool) -> str:
        """Read a subscription from another source, with its options and items. Returns the feed's new address."""
        database, read = self.database, self._read(self._find_now(source, trusted=trusted), user)
        new, own = read.wanted.url, {feed.url: feed for feed in feeds.statuses(database, user)}
        if new != url:
            if new in own:
                raise InputError(f"You read that feed already, as {own[new].title}. Remove one of the two.")
            new = feeds.readdress(database, user, url, new, f"{new}#moved-{uuid4().hex[:20]}")
            feeds.unsubscribe(database, user, url)
        self._store(self._register([replace(read, wanted=read.wanted._replace(url=new))], user))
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

        # One thread reads all the feeds. More would only keep the interpreter's lock from the one that stores them.
        def reading() -> Iterator[tuple[Subscription, _Read]]:
            tasks = ((entry.url, entry) for entry in listed)
            for entry, found in politely(find, tasks, pauses):
                with noting_failure(entry):
                    yield entry, self._read(found.result(), user, entry.section, entry.title)
                advance(1)

        def registering() -> Iterator[tuple[Subscription, _Registered]]:
            ready = reading()
            # The first goes alone, so that Neo4j plans its queries while the others are read.
            for batch in chain(batched(islice(ready, 1), 1), batched(ready, BATCH)):
                entries, read = zip(*batch, strict=True)
                yield from zip(entries, self._register(read, user), strict=True)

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
            return _Fetched(document.url, document, typed)
        first = load(typed) if trusted else fetch(typed, allow_private=self._allowed_hosts, **options)
        # A host that is public now must not be allowed to turn private later.
        host = host_of(typed) if trusted and is_private_host(host_of(typed)) else None
        get = partial(fetch, allow_private=[*self._allowed_hosts, host or ""], login_of=typed, **options)
        address, document = find_feed(typed, first, get, MAX_URL)[:2] if is_page(first) else (typed, first)
        return _Fetched(address, document, typed, host)

    def _read(self, found: _Fetched, user: str | None, section: str | None = None, title: str = "") -> _Read:
        feed = read_feed(found.document)
        url = self.follow_move(feed_key(found.address, found.typed, user), found.document)
        address, name = without_credentials(found.typed), title if user and title not in ("", feed.title) else None
        wanted = Wanted(feeds.moved_to(self.database, user, url), address, section, name, found.host)
        return _Read(wanted, self._logins.seal(found.typed), found.document, full_update(feed), _listed_times(feed))

    def _register(self, group: Sequence[_Read], user: str | None) -> list[_Registered]:
        database, wanted = self.database, [one.wanted for one in group]
        empty = feeds.create(database, {one.wanted.url: one.login for one in group})
        if user is None:
            outcomes = [(outcome, False) for outcome in feeds.publish(database, wanted)]
        else:
            outcomes = feeds.subscribe(database, user, wanted)
        return [_Registered(one, *told, one.wanted.url in empty) for one, told in zip(group, outcomes, strict=True)]

    def _store(self, group: list[_Registered]) -> list[Report]:
        latest, now = {one.read.wanted.url: one for one in group}, datetime.now(UTC)
        updates = {url: one.read.update for url, one in latest.items()}
        privileged = [url for url, one in latest.items() if self.is_privileged([one.read.wanted.host])]
        stored = store_updates(self.database, updates, privileged, {url for url, one in latest.items() if one.empty})
        outcomes = {}
        for url, one in latest.items():
            recent = one.read.times if one.new_subscriber else stored[url].recent
            outcomes[url] = schedule.succeeded(one.read.document, recent, self.shortest_wait, now)
        feeds.record_outcomes(self.database, outcomes)
        results = ((one, stored[one.read.wanted.url]) for one in group)
        return [_as_if_new(result.ids) if one.new_subscriber else result.report for one, result in results]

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
            if outcomes := feeds.publish(self.database, [Wanted(url, title=entry.title or None, error=str(error))]):
                return outcomes[0]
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


def _listed_times(feed: Feed) -> list[int]:
    now = datetime.now(UTC)
    return sorted(int((entry.published or now).timestamp()) for entry in feed.entries)[-10:]


def _as_if_new(ids: list[str]) -> Report:
    """A new subscriber's counts must not tell that someone else reads the feed."""
    return Report(added=len(set(ids)), unchanged=len(ids) - len(set(ids)))
