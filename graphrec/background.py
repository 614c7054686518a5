"""Slow work that a library call does before it returns, and that `serve` leaves to a thread."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from graphrec.errors import GraphrecError

log = logging.getLogger(__name__)

type Job = Callable[[], object]


class Others(Protocol):
    """The processes that deferred jobs are shared with. A job's name tells them what is to be done."""

    working: bool  # if not, this process leaves all that it can to them

    def dispatch(self, name: str, job: Job) -> None: ...

    def is_doing(self, name: str) -> bool: ...

    def can_wait(self, name: str) -> bool: ...

    def busy(self, own: Iterable[str]) -> set[str]: ...


class Background:
    def __init__(self) -> None:
        self.others: Others | None = None
        self._workers: ThreadPoolExecutor | None = None
        # There may be a model to fit for every reader. One at a time, they crowd out neither pages nor other jobs.
        self._patient: ThreadPoolExecutor | None = None
        self._waiting: dict[str, Job] = {}
        self._running: set[str] = set()
        self._changed = threading.Condition()
        self.closing = False  # a long job looks at this between its steps, and leaves the rest for next time

    @property
    def deferring(self) -> bool:
        return self._workers is not None

    def defer(self, others: Others | None = None) -> None:
        """From now on, `run` returns at once."""
        self.others = others
        self._workers = self._workers or ThreadPoolExecutor(4, thread_name_prefix="background")
        self._patient = self._patient or ThreadPoolExecutor(1, thread_name_prefix="fitting")

    def run(self, name: str, job: Job) -> None:
        """Do a job. Deferred jobs of one name take turns, and only the latest of those that wait is done."""
        if self._workers is None or (self.others and self.others.is_doing(name)):
            job()
            return
        with self._changed:
            if self.closing:
                return
            self._waiting[name] = partial(self.others.dispatch, name, job) if self.others else job
            if name not in self._running:
                self._running.add(name)
                patient = self._patient if self.others and self.others.can_wait(name) else None
                (patient or self._workers).submit(self._work, name)

    def busy(self) -> list[str]:
        """The names of the jobs that are not done yet."""
        with self._changed:
            return sorted(self.others.busy(self._running) if self.others else self._running)

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def close(self) -> None:
        """Drop the jobs that wait, and let those under way finish. Later jobs are done at once again."""
        with self._changed:
            self._waiting.clear()
            self.closing = True
        for threads in filter(None, (self._workers, self._patient)):
            threads.shutdown()
        self._workers, self._patient, self.others, self.closing = None, None, None, False

    def _work(self, name: str) -> None:
        while job := self._next(name):
            attempt(name, job)

    def _next(self, name: str) -> Job | None:
        with self._changed:
            if name not in self._waiting:
                self._running.discard(name)
                self._changed.notify_all()
            return self._waiting.pop(name, None)


def attempt(name: str, job: Job) -> None:
    """Do a job that nobody waits for, so that its failure goes to the log."""
    try:
        job()
    except GraphrecError as error:
        log.warning("The background job %r failed: %s", name, error)
    except Exception:
        log.exception("The background job %r failed", name)
