"""`graph.jobs`: background work, for programs that keep running. Otherwise a call does its work before it returns."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from graphrec.background import Job, JobKind
from graphrec.engine import Engine
from graphrec.jobs import scheduled
from graphrec.runtime.memory import share_freed_memory
from graphrec.runtime.threads import in_thread

__all__ = ["SIGNAL_SECONDS", "JobKind", "Jobs", "in_thread", "share_freed_memory", "until_stopped"]

# A signal that the system hands to another thread is noticed only when the main one wakes, so it waits no longer.
SIGNAL_SECONDS = 0.5


class Jobs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def work(self) -> None:
        """Keep feeds fresh, and do the jobs that web workers ask for, until SIGINT or SIGTERM."""
        with until_stopped(), scheduled(self._engine):
            print(f"graphrec is working for {self._engine.database.uri} (Ctrl-C stops it)", file=sys.stderr, flush=True)
            while True:
                time.sleep(SIGNAL_SECONDS)

    @contextmanager
    def deferred(self, warm_up: Callable[[], None], *, working: bool = True) -> Iterator[None]:
        """In this block, slow work is left to threads, or to a worker if not `working`. `warm_up` is the first job."""
        with scheduled(self._engine, working=working):
            self._engine.background.run(Job(JobKind.WARM_UP), warm_up)
            yield

    def pending(self) -> list[JobKind]:
        """The kind of each job that is not done yet. Its subject is left out: it may be another user's name or feed."""
        return [job.kind for job in self._engine.background.busy()]

    @property
    def shared(self) -> bool:
        """Whether other processes may serve this graph too."""
        queue = self._engine.background.queue
        return not self._engine.server or bool(queue and not queue.working)


@contextmanager
def until_stopped() -> Iterator[None]:
    """SIGINT and SIGTERM end the block quietly."""
    with suppress(KeyboardInterrupt), ExitStack() as handlers:
        for stop in (signal.SIGINT, signal.SIGTERM):
            handlers.callback(signal.signal, stop, signal.signal(stop, signal.default_int_handler))
        yield
