"""Subscribes to lists of feeds in the background. They wait in the graph, for whichever worker comes to them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from uuid import uuid4

from graphrec.background import Job, JobKind
from graphrec.engine import Engine
from graphrec.errors import DatabaseError, GraphrecError
from graphrec.feeds.logins import Logins
from graphrec.model import Skip
from graphrec.sources.addresses import shown_address, without_credentials
from graphrec.sources.opml import Subscription
from graphrec.store import subscription_queue
from graphrec.store.subscription_queue import Progress, QueuedFeed

BATCH = 12  # feeds that are fetched side by side, between two steps of the progress


class SubscriptionQueue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._logins = Logins(engine.home)

    def of(self, name: str) -> Status:
        return Status(self._engine, name)

    def add(self, name: str, feeds: Iterable[Subscription]) -> None:
        queued = (
            QueuedFeed(str(uuid4()), without_credentials(url), self._logins.seal(url), title, section)
            for url, title, section in feeds
        )
        subscription_queue.add(self._engine.database, name, queued)
        job = Job(JobKind.ADD_FEEDS, name)
        if self._engine.background.deferring:
            self._engine.leases.ask(job.lease)  # in case this process ends before it comes to them
        self._engine.background.run(job, partial(self.process, name))

    def process(self, name: str) -> None:
        engine = self._engine
        while batch := subscription_queue.waiting(engine.database, name, BATCH):
            if engine.background.closing:
                engine.leases.ask(Job(JobKind.ADD_FEEDS, name).lease)
                return
            failures = self._subscribe(name, batch)
            engine.annotate_changes()
            subscription_queue.complete(engine.database, batch, failures)

    def _subscribe(self, name: str, batch: list[QueuedFeed]) -> list[Skip]:
        try:
            listed = [Subscription(self._logins.unseal(one.sealed) or one.url, one.title, one.section) for one in batch]
            return self._engine.feeds.add_list(listed, name).skipped
        except GraphrecError as error:
            if isinstance(error, DatabaseError):
                self._engine.database.check()  # If the fault is not these feeds', they go on waiting.
            return [Skip(shown_address(feed.url), str(error)) for feed in batch]


class Status:
    """How far a user's list has come. Every page asks, so the graph is read only if there may be something to tell."""

    def __init__(self, engine: Engine, name: str) -> None:
        self._database, self._name = engine.database, name
        counted = self._stored if Job(JobKind.ADD_FEEDS, name) in engine.background.busy() else Progress()
        self.done, self.total = counted.done, counted.total

    @property
    def failures(self) -> Sequence[Skip]:
        return self._stored.failures

    @cached_property
    def _stored(self) -> Progress:
        return subscription_queue.progress(self._database, self._name)
