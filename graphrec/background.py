"""Jobs: slow work that a library call does before it returns, and that `serve` leaves to threads."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

from graphrec.errors import GraphrecError

log = logging.getLogger(__name__)

type Work = Callable[[], object]


class JobKind(Enum):
    ANNOTATE = auto()
    ADD_FEEDS = auto()  # of a user
    REFRESH_FEEDS = auto()  # that a user asked for
    FETCH_ARTICLES = auto()  # of a feed
    ENRICH_CONCEPTS = auto()
    REFIT_RULES = auto()  # of a user
    REFIT_COLLABORATIVE = auto()
    FIT_WEIGHTS = auto()
    UPDATE_INDEX = auto()
    WARM_UP = auto()
    PREPARE_LISTS = auto()
    SEND_ALERTS = auto()


# How a job's lease is named in the graph. Earlier versions wrote these names too, so they must stay as they are.
# A kind that is not here concerns only its own process.
LEASE_PREFIXES = {
    JobKind.ANNOTATE: "annotating",
    JobKind.ADD_FEEDS: "adding feeds for ",
    JobKind.REFRESH_FEEDS: "refreshing the feeds of ",
    JobKind.FETCH_ARTICLES: "fetching articles of ",
    JobKind.ENRICH_CONCEPTS: "wikimedia",
    JobKind.REFIT_RULES: "learning the rules of ",
    JobKind.REFIT_COLLABORATIVE: "community",
    JobKind.FIT_WEIGHTS: "fitting the weights",
}


class Job(NamedTuple):
    kind: JobKind
    subject: str = ""  # a user's name or a feed's address

    @classmethod
    def of_lease(cls, name: str) -> Job | None:
        """None for a lease that guards something else."""
        known = LEASE_PREFIXES.items()
        return next((cls(kind, name.removeprefix(prefix)) for kind, prefix in known if name.startswith(prefix)), None)

    @property
    def lease(self) -> str:
        return LEASE_PREFIXES[self.kind] + self.subject

    @property
    def fits_model(self) -> bool:
        return self.kind in (JobKind.REFIT_RULES, JobKind.REFIT_COLLABORATIVE)

    def __str__(self) -> str:
        return f"{self.kind.name} {self.subject}".strip()


class Queue(Protocol):
    """Shares deferred jobs with the other processes on the graph."""

    working: bool  # if not, this process leaves all that it can to the others
    pending: set[Job]  # in any process

    def dispatch(self, job: Job, work: Work) -> None: ...

    def holds(self, job: Job) -> bool: ...


class Background:
    def __init__(self) -> None:
        self.queue: Queue | None = None
        self.deferring = False
        self.closing = False  # a long job looks at this between its steps, and leaves the rest for next time
        self._waiting: dict[tuple[Job, str], Work] = {}
        self._running: set[tuple[Job, str]] = set()
        self._changed = threading.Condition()

    def defer(self, queue: Queue | None = None) -> None:
        """From now on, `run` returns at once."""
        if not self.deferring:
            self._threads = ThreadPoolExecutor(4, thread_name_prefix="background")
            # There may be a model to fit for every reader. One at a time, they crowd out neither pages nor other jobs.
            self._fitting = ThreadPoolExecutor(1, thread_name_prefix="fitting")
        self.queue, self.deferring = queue, True

    def run(self, job: Job, work: Work) -> None:
        """Do a job now, or later if deferring. Then `work` is skipped if another process does the job."""
        queue = self.queue if job.kind in LEASE_PREFIXES else None
        if not self.deferring or (queue and queue.holds(job)):
            work()
        else:
            self.submit(job, partial(queue.dispatch, job, work) if queue else work)

    def run_unlisted(self, job: Job, work: Work) -> None:
        """As `run`, for work that only makes this process quicker. Nobody waits for it, so it is not among `busy`."""
        if self.deferring:
            self.submit(job, work, "unlisted")
        else:
            work()

    def submit(self, job: Job, work: Work, step: str = "") -> None:
        """Give work to a thread. The same step of the same job runs once at a time, and only the latest waits."""
        with self._changed:
            if self.closing:
                return
            self._waiting[key := (job, step)] = work
            if key not in self._running:
                self._running.add(key)
                (self._fitting if job.fits_model else self._threads).submit(self._drain, key)

    def busy(self) -> set[Job]:
        """The jobs that are not done yet, here or in another process."""
        with self._changed:
            own = {job for job, step in self._running if not step}
            return own | self.queue.pending if self.queue else own

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def close(self) -> None:
        """Drop the jobs that wait, and let those under way finish. Later jobs are done at once again."""
        with self._changed:
            self._waiting.clear()
            self.closing = True
        if self.deferring:
            self._threads.shutdown()
            self._fitting.shutdown()
        self.queue, self.deferring, self.closing = None, False, False

    def _drain(self, key: tuple[Job, str]) -> None:
        while work := self._next(key):
            attempt(str(key[0]), work)

    def _next(self, key: tuple[Job, str]) -> Work | None:
        with self._changed:
            if key not in self._waiting:
                self._running.discard(key)
                self._changed.notify_all()
            return self._waiting.pop(key, None)


def attempt(name: str, work: Work) -> None:
    """Do work that nobody waits for, so that its failure goes to the log."""
    try:
        work()
    except GraphrecError as error:
        log.warning("The background job %r failed: %s", name, error)
    except Exception:
        log.exception("The background job %r failed", name)
