"""One round: read the feeds, fetch full texts, and purge what is past its time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Event

from graphrec.engine import Engine
from graphrec.errors import DatabaseError, FetchError, GraphrecError
from graphrec.feeds import schedule
from graphrec.feeds.entries import GROUP, Stored, store_readings
from graphrec.feeds.politeness import HeldError, Holds, politely
from graphrec.feeds.readings import read_again
from graphrec.jobs.articles import fetch_articles
from graphrec.model import Report, Skip
from graphrec.runtime.progress import progress
from graphrec.runtime.threads import grouped
from graphrec.sources.documents import Document
from graphrec.store import feeds
from graphrec.store.feeds import Due

log = logging.getLogger(__name__)

LEASE = "refreshing"
SETTLE_SECONDS = 5


def refresh(engine: Engine, *, due: bool = False, stopping: Event | None = None) -> Report:
    """Read every feed, or those that are `due`. One that fails is noted, and the others go on. Rounds take turns."""
    with engine.leases.hold(LEASE):
        listed = feeds.due(engine.database, only_due=due)
        report = _Round(engine, listed).run(stopping)
        if (days := engine.settings.retention_days) and (listed or not due):
            feeds.purge(engine.database, datetime.now(UTC) - timedelta(days=days))
    return report


class _Round:
    def __init__(self, engine: Engine, listed: list[Due]) -> None:
        self._engine = engine
        self._feeds = {feed.url: feed for feed in listed}
        self._privileged = {feed.url for feed in listed if engine.feeds.is_privileged(feed.hosts)}
        self._outcomes: dict[str, schedule.Outcome] = {}
        self._settled = time.monotonic()
        self._report = Report()

    def run(self, stopping: Event | None) -> Report:
        try:
            with progress("Reading feeds", len(self._feeds)) as advance:
                for (feed, document), stored in grouped(self._store, self._changed(stopping, advance), GROUP):
                    with self._noting_failure(feed):
                        report, _, recent = stored()
                        self._report.include(report)
                        self._succeed(feed, document, recent)
                    self._keep_up()
        finally:
            self._settle()
        for url, feed in self._feeds.items():
            if feed.full_text:
                fetch_articles(self._engine, url, feed.login, stopping)
        return self._report

    def _ask(self, feed: Due) -> Document:
        if feed.retry_after and feed.retry_after > datetime.now(UTC):
            raise HeldError(f"It asked not to be read before {feed.retry_after:%Y-%m-%d %H:%M:%S} UTC")
        validators = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
        headers = {name: value for name, value in validators.items() if value and value.isascii()}
        return self._engine.feeds.get(feed.url, feed.login, feed.hosts, headers)

    def _changed(self, stopping: Event | None, advance: Callable[[int], None]) -> Iterator[tuple[Due, Document]]:
        """Ask every feed. Those that have changed are yielded, and the others are done with."""
        for feed, answer in politely(self._ask, self._feeds.items(), Holds(self._engine.database), stopping):
            changed = None
            with self._noting_failure(feed):
                document = answer.result()
                if document.unchanged or schedule.body_digest(document) == feed.digest:
                    self._succeed(feed, document, feed.recent)
                else:
                    changed = feed, document
            if changed:
                yield changed
            self._keep_up()
            advance(1)

    def _store(self, changed: list[tuple[Due, Document]]) -> list[Stored]:
        database = self._engine.database
        listings = feeds.listings(database, (feed.url for feed, _ in changed))
        readings = {feed.url: read_again(document, listings[feed.url]) for feed, document in changed}
        return list(store_readings(database, readings, self._privileged).values())

    @contextmanager
    def _noting_failure(self, feed: Due) -> Iterator[None]:
        try:
            yield
        except HeldError as error:  # It was not asked, so it keeps its turn.
            self._report.skipped.append(Skip(feed.url, str(error)))
        except DatabaseError as error:
            self._engine.database.check()  # If the fault is not this feed's, the round is over.
            self._fail(feed, error)
        except GraphrecError as error:
            self._fail(feed, error)
        except Exception as error:
            log.exception("Reading %s failed", feed.url)
            self._fail(feed, FetchError(f"It could not be read ({type(error).__name__}); see the log"))

    def _succeed(self, feed: Due, document: Document, recent: list[int]) -> None:
        """The validators are noted last, so an entry that could not be stored is fetched again."""
        url = self._engine.feeds.follow_move(feed.url, document)
        self._feeds[url] = self._feeds.pop(feed.url)
        shortest = self._engine.feeds.shortest_wait
        self._outcomes[url] = schedule.succeeded(document, recent, shortest, datetime.now(UTC), feed.max_age)

    def _fail(self, feed: Due, error: GraphrecError) -> None:
        shortest = self._engine.feeds.shortest_wait
        self._outcomes[feed.url] = schedule.failed(error, feed.failures, shortest, datetime.now(UTC))
        self._report.skipped.append(Skip(feed.url, str(error)))

    def _keep_up(self) -> None:
        if time.monotonic() - self._settled > SETTLE_SECONDS:
            self._settle()

    def _settle(self) -> None:
        feeds.settle(self._engine.database, self._outcomes, self._privileged)
        self._outcomes, self._settled = {}, time.monotonic()
