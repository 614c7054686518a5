"""One round of refreshing: ask the feeds, store what has changed, and fetch full texts."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event

from graphrec.errors import DatabaseError, FetchError, GraphrecError
from graphrec.feeds import schedule
from graphrec.feeds.entries import Stored, store_updates
from graphrec.feeds.entry_cache import cached_update
from graphrec.feeds.full_text import fetch_articles
from graphrec.feeds.politeness import HostPausedError, HostPauses, politely
from graphrec.feeds.subscribing import Feeds
from graphrec.model import Report, Skip
from graphrec.runtime.progress import progress
from graphrec.runtime.threads import grouped
from graphrec.sources.documents import Document
from graphrec.store import feeds as store
from graphrec.store.feeds import DueFeed

log = logging.getLogger(__name__)

GROUP = 16  # updates that may wait to be stored together
SAVE_SECONDS = 5  # between two writes of how the feeds answered


class Refresh:
    """A feed that fails is noted, and the others go on."""

    def __init__(
        self, feeds: Feeds, due: list[DueFeed], on_progress: Callable[[int], None] = lambda done: None
    ) -> None:
        self._on_progress = on_progress
        self._feeds, self._database = feeds, feeds.database
        self._due = {feed.url: feed for feed in due}
        self.privileged = {feed.url for feed in due if feeds.is_privileged(feed.hosts)}
        self._pauses = HostPauses(feeds.database)
        self._outcomes: dict[str, schedule.Outcome] = {}
        self._saved = time.monotonic()
        self._report = Report()

    def run(self, stopping: Event | None) -> Report:
        try:
            with progress("Reading feeds", len(self._due)) as advance:
                for (feed, document), stored in grouped(self._store, self._changed(stopping, advance), GROUP):
                    with self._noting_failure(feed):
                        report, _, recent = stored()
                        self._report.include(report)
                        self._succeed(feed, document, recent)
                    self._save_if_time()
        finally:
            self._save()
        for url, feed in self._due.items():
            if feed.full_text:
                fetch_articles(self._feeds, url, stopping)
        return self._report

    def _ask(self, feed: DueFeed) -> Document:
        if feed.retry_after and feed.retry_after > datetime.now(UTC):
            raise HostPausedError(f"It asked not to be read before {feed.retry_after:%Y-%m-%d %H:%M:%S} UTC")
        validators = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
        headers = {name: value for name, value in validators.items() if value and value.isascii()}
        return self._feeds.get(feed.url, feed.login, feed.hosts, headers=headers, on_redirect=self._pauses.check)

    def _changed(self, stopping: Event | None, advance: Callable[[int], None]) -> Iterator[tuple[DueFeed, Document]]:
        """Ask every feed. Those that have changed are yielded, and the others are done with."""
        for done, (feed, answer) in enumerate(politely(self._ask, self._due.items(), self._pauses, stopping), 1):
            changed = None
            with self._noting_failure(feed):
                document = answer.result()
                if document.unchanged or schedule.body_digest(document) == feed.digest:
                    self._succeed(feed, document, feed.recent)
                else:
                    changed = feed, document
            if changed:
                yield changed
            self._save_if_time()
            advance(1)
            self._on_progress(done)

    def _store(self, changed: list[tuple[DueFeed, Document]]) -> list[Stored]:
        caches = store.entry_caches(self._database, (feed.url for feed, _ in changed))
        updates = {feed.url: cached_update(document, caches[feed.url]) for feed, document in changed}
        return list(store_updates(self._database, updates, self.privileged).values())

    @contextmanager
    def _noting_failure(self, feed: DueFeed) -> Iterator[None]:
        try:
            yield
        except HostPausedError as error:  # It was not asked, so it keeps its turn.
            self._report.skipped.append(Skip(feed.url, str(error)))
        except DatabaseError as error:
            self._database.check()  # If the fault is not this feed's, the round is over.
            self._fail(feed, error)
        except GraphrecError as error:
            self._fail(feed, error)
        except Exception as error:
            log.exception("Reading %s failed", feed.url)
            self._fail(feed, FetchError(f"It could not be read ({type(error).__name__}); see the log"))

    def _succeed(self, feed: DueFeed, document: Document, recent: list[int]) -> None:
        """The validators are noted last, so an entry that could not be stored is fetched again."""
        url = self._feeds.follow_move(feed.url, document)
        self._due[url] = self._due.pop(feed.url)
        shortest = self._feeds.shortest_wait
        self._outcomes[url] = schedule.succeeded(document, recent, shortest, datetime.now(UTC), feed.max_age)

    def _fail(self, feed: DueFeed, error: GraphrecError) -> None:
        self._outcomes[feed.url] = schedule.failed(error, feed.failures, self._feeds.shortest_wait, datetime.now(UTC))
        self._report.skipped.append(Skip(feed.url, str(error)))

    def _save_if_time(self) -> None:
        if time.monotonic() - self._saved > SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        store.record_outcomes(self._database, self._outcomes, self.privileged)
        self._outcomes, self._saved = {}, time.monotonic()
