"""`graph.jobs`: background work, for programs that keep running. Otherwise a call does its work before it returns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graphrec.background import Job, JobKind
from graphrec.engine import Engine
from graphrec.jobs import scheduled
from graphrec.jobs.worker import until_stopped, work
from graphrec.runtime.memory import share_freed_memory
from graphrec.runtime.threads import in_thread

__all__ = ["JobKind", "Jobs", "in_thread", "share_freed_memory", "until_stopped"]


class Jobs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def work(self) -> None:
        """Keep feeds fresh, and do the jobs that web workers ask for, until SIGINT or SIGTERM."""
        work(self._engine)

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
