"""Refreshes the feeds that a user asks for. The request and its progress are in the graph, for every worker."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from threading import Event

from graphrec.background import Job, JobKind
from graphrec.engine import Engine
from graphrec.feeds.refresh import Refresh
from graphrec.jobs.refreshing import LEASE
from graphrec.model import Skip
from graphrec.store import feeds, inbox
from graphrec.store.transients import Transients

REPORT_SECONDS = 0.5  # between two writes of the progress


@dataclass(frozen=True)
class RefreshProgress:
    """`done` and `total` count feeds. The items that were `added`, and the `failures`, are known once it is over."""

    running: bool = False
    done: int = 0
    total: int = 0
    added: int = 0
    failures: tuple[Skip, ...] = ()


class RefreshQueue:
    def __init__(self, engine: Engine, user: str) -> None:
        self._engine, self._database, self._user = engine, engine.database, user
        self._job, self._stored = Job(JobKind.REFRESH_FEEDS, user), Transients(engine.database, user)

    def add(self, urls: Iterable[str]) -> None:
        """Requests that come while one is under way are taken together, after it."""
        with self._engine.leases.hold(f"asking for {self._job.lease}"):
            self._stored.set("feeds to refresh", sorted({*urls, *(self._waiting() or ())}))
        if self._engine.background.deferring:
            self._engine.leases.ask(self._job.lease)  # in case this process ends before it comes to them
        self._engine.background.run(self._job, self.process)

    def progress(self) -> RefreshProgress:
        """Of the latest refresh, for an hour."""
        running = self._waiting() is not None or self._job in self._engine.background.busy()
        stored = self._stored.get("refresh") or {}
        if running:
            return RefreshProgress(True, *stored.get("under way", ()))
        failures = tuple(Skip(*failure) for failure in stored.get("failures", ()))
        return RefreshProgress(False, stored.get("total", 0), stored.get("total", 0), stored.get("added", 0), failures)

    def process(self) -> None:
        engine, since = self._engine, inbox.now(self._database)
        with engine.leases.hold(LEASE):
            with engine.leases.hold(f"asking for {self._job.lease}"):
                if (urls := self._waiting()) is None:
                    return  # The run before this one took them.
                self._stored.set("feeds to refresh", None)
            skipped = self._read(urls)
        self._finish(urls, since, skipped)
        engine.annotate_changes()

    def _waiting(self) -> list[str] | None:
        urls: list[str] | None = self._stored.get("feeds to refresh")
        return urls

    def _read(self, urls: list[str]) -> list[Skip]:
        reported, stopping = 0.0, Event()

        def report(done: int) -> None:
            nonlocal reported
            if self._engine.background.closing:
                stopping.set()
            elif time.monotonic() - reported > REPORT_SECONDS:
                self._stored.set("refresh", {"under way": [done, len(urls)]})
                reported = time.monotonic()

        report(0)
        refresh = Refresh(self._engine.feeds, feeds.due(self._database, urls=urls), report)
        skipped = refresh.run(stopping).skipped
        # What a private host answers is only for those who may fetch from it, and their subscriptions have it.
        return [skip for skip in skipped if skip.place not in refresh.privileged]

    def _finish(self, urls: list[str], since: datetime, skipped: list[Skip]) -> None:
        """The round's own counts would tell whether someone else had read a feed first, so this user's are taken."""
        own = {feed.url: feed.error for feed in feeds.statuses(self._database, self._user) if feed.error}
        failures = [(url, reason) for url, reason in (own | dict(skipped)).items() if url in urls]
        added = feeds.arrived(self._database, self._user, since)
        self._stored.set("refresh", {"total": len(urls), "added": added, "failures": failures})
