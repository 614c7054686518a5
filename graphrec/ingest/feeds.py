"""Brings feeds into the graph: for everyone, or as one user's subscriptions."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from graphrec.errors import FetchError, InputError
from graphrec.ingest import pace
from graphrec.ingest.entries import GROUP, store_readings
from graphrec.ingest.logins import Logins, feed_key
from graphrec.ingest.politeness import politely
from graphrec.ingest.readings import reading_of
from graphrec.model import Feed, Report, Skip
from graphrec.runtime.pipeline import grouped
from graphrec.runtime.progress import progress
from graphrec.settings import Settings
from graphrec.sources.addresses import host_of, is_private_host, without_credentials
from graphrec.sources.discovery import find_feed
from graphrec.sources.documents import Document, is_address, load
from graphrec.sources.feeds import read_feed
from graphrec.sources.fetch import fetch, is_temporary
from graphrec.sources.opml import Subscription
from graphrec.store import feeds
from graphrec.store.database import Database
from graphrec.store.rows import digest

MAX_URL = 2000  # characters; Neo4j's index keys end at 8 kB


@dataclass(frozen=True, slots=True)
class _Found:
    address: str  # the one that answered with the feed
    document: Document
    feed: Feed
    typed: str = field(repr=False)  # It may hold a password.
    host: str | None = None  # a private one that an administrator typed


@dataclass(frozen=True, slots=True)
class _Enlisted:
    """A feed that is in the graph, and whose entries are yet to be stored."""

    url: str
    found: _Found
    outcome: str
    newcomer: bool


class Feeds:
    def __init__(self, database: Database, settings: Settings, home: Path) -> None:
        self._database = database
        self._allowed_hosts = settings.allowed_hosts.replace(",", " ").split()
        self._logins = Logins(home)
        self.shortest_wait = timedelta(minutes=settings.refresh_minutes)

    def publish(self, source: str | Path) -> Report:
        """Read an administrator's feed, for everyone to see."""
        return self._store([self._enlist(self._find(source, trusted=True), None)])[0]

    def subscribe(self, user: str, source: str | Path, section: str | None, *, trusted: bool) -> tuple[str, Report]:
        """Returns whether the subscription was `added`, `updated` or `unchanged`, and what became of the entries.

        A `trusted` source comes from whoever runs graphrec, so it may be a file, or on a private network.
        """
        enlisted = self._enlist(self._find(source, trusted=trusted), user, section)
        return enlisted.outcome, self._store([enlisted])[0]

    def add_list(self, listed: list[Subscription], user: str | None) -> Report:
        """Add the feeds of a list, which anyone may have written. One that is down for now is kept, with its error."""
        report = Report()

        @contextmanager
        def noting_failure(entry: Subscription) -> Iterator[None]:
            try:
                yield
            except (FetchError, InputError) as error:
                if is_temporary(error) and (outcome := self._keep_unread(entry, user, error)):
                    report.count(outcome)
                else:
                    report.skipped.append(Skip(entry.url.rpartition("@")[2][:200], str(error)))

        def enlisting() -> Iterator[tuple[Subscription, _Enlisted]]:
            tasks = ((entry.url, entry) for entry in listed)
            for entry, found in politely(lambda entry: self._find(entry.url, trusted=False), tasks):
                with noting_failure(entry):
                    yield entry, self._enlist(found.result(), user, entry.section, entry.title)
                advance(1)

        with progress("Reading feeds", len(listed)) as advance:
            storing = grouped(lambda group: self._store([enlisted for _, enlisted in group]), enlisting(), GROUP)
            for (entry, enlisted), stored in storing:
                with noting_failure(entry):
                    stored()
                    report.count(enlisted.outcome)
        return report

    def get(
        self, url: str, login: str | None, hosts: Iterable[str] = (), headers: Mapping[str, str] | None = None
    ) -> Document:
        """Download an address with a feed's encrypted login. Beyond the settings, only `hosts` may be private."""
        allowed = [*self._allowed_hosts, *hosts]
        return fetch(feed_key(url), allow_private=allowed, headers=headers, login_of=self._logins.unseal(login))

    def follow_move(self, url: str, document: Document) -> str:
        """Follow a permanent redirect. Returns the address that the feed is now stored under.

        A private feed keeps a mark of where it came from, so that only those who know that address can join it.
        """
        if not document.moved_to or len(document.moved_to) > MAX_URL:
            return url
        new, mark = feed_key(document.moved_to), url.partition("#")[2]
        private = f"{new}#{mark or f'moved-{digest(url)}'}"
        return feeds.move(self._database, url, private if mark else new, private)

    def _find(self, source: str | Path, *, trusted: bool) -> _Found:
        typed = str(source).strip()
        if len(typed.encode(errors="replace")) > MAX_URL:
            raise InputError(f"A feed's address can have at most {MAX_URL:,} characters.")
        if trusted and not is_address(source):
            document = load(source)
            return _Found(document.url, document, read_feed(document), typed)
        first = load(typed) if trusted else fetch(typed, allow_private=self._allowed_hosts)
        # A host that is public today gets no leave to be private tomorrow.
        host = host_of(typed) if trusted and is_private_host(host_of(typed)) else None
        get = partial(fetch, allow_private=[*self._allowed_hosts, host or ""], login_of=typed)
        return _Found(*find_feed(typed, first, get, MAX_URL), typed, host)

    def _enlist(self, found: _Found, user: str | None, section: str | None = None, title: str = "") -> _Enlisted:
        database, host = self._database, found.host
        url = self.follow_move(feed_key(found.address, found.typed, user), found.document)
        url = feeds.followed(database, user, url)
        feeds.admit(database, url, self._logins.seal(found.typed), host)
        if user is None:
            outcome = feeds.publish(database, url, host)
        else:
            address, name = without_credentials(found.typed), title if title not in ("", found.feed.title) else None
            outcome = feeds.subscribe(database, user, url, address, section, title=name, host=host)
        return _Enlisted(url, found, outcome, newcomer=user is not None and outcome == "added")

    def _store(self, group: list[_Enlisted]) -> list[Report]:
        found, now = {one.url: one.found for one in group}, datetime.now(UTC)
        stored = store_readings(self._database, {url: reading_of(one.feed, one.document) for url, one in found.items()})
        outcomes = {
            url: pace.succeeded(one.document, stored[url].recent, self.shortest_wait, now) for url, one in found.items()
        }
        feeds.settle(self._database, outcomes)
        return [_as_if_new(stored[one.url].ids) if one.newcomer else stored[one.url].report for one in group]

    def _keep_unread(self, entry: Subscription, user: str | None, error: Exception) -> str | None:
        typed = entry.url.strip()
        url = feeds.followed(self._database, user, feed_key(typed, typed, user))
        shared_title = entry.title if user is None else ""
        if not feeds.await_feed(self._database, url, shared_title, self._logins.seal(typed), user, str(error)):
            return None
        if user is None:
            return feeds.publish(self._database, url, None)
        address, title = without_credentials(typed), entry.title or None
        return feeds.subscribe(self._database, user, url, address, entry.section, title=title, checked=False)


def _as_if_new(ids: list[str]) -> Report:
    """A new subscriber's counts must not tell that someone else reads the feed."""
    return Report(added=len(set(ids)), unchanged=len(ids) - len(set(ids)))
