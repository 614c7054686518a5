"""What a process does by the clock while it serves or works."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from graphrec.alerts.delivery import send_due
from graphrec.background import Job, JobKind, Work, attempt
from graphrec.engine import ANNOTATE, Engine
from graphrec.errors import SetupError
from graphrec.fitting.weights import fit_if_due
from graphrec.jobs.queue import JobQueue
from graphrec.jobs.refreshing import LEASE, refresh
from graphrec.runtime.keys import key_in
from graphrec.runtime.memory import return_freed_memory
from graphrec.store.leases import RENEWALS, SERVING
from graphrec.store.rows import digest

PAUSE_SECONDS = 30  # between rounds of the feeds that are due
LOOK_SECONDS = 1  # between looks for jobs that other processes have asked for
RETURN_SECONDS = 5  # between two returns of freed memory to the system
KEYS = ("session.key", "feeds.key")


@contextmanager
def scheduled(engine: Engine, *, working: bool = True) -> Iterator[None]:
    """Defer slow work until the block ends. If `working`, do it here, for other processes too, and read the feeds."""
    queue, stopping = JobQueue(engine, working=working), threading.Event()

    def poll() -> None:
        engine.annotate_changes()
        with engine.leases.hold_if_free(LEASE) as free:
            if free:
                refresh(engine, due=True, stopping=stopping)
        engine.annotate_changes()
        engine.background.run(Job(JobKind.SEND_ALERTS), alert)
        fit_if_due(engine)
        engine.leases.sweep()

    def alert() -> None:
        """It waits for what the round has brought, or a briefing after a night's sleep would lack the night's news."""
        while ANNOTATE in engine.background.busy():
            if stopping.wait(LOOK_SECONDS):
                return
        send_due(engine)

    def repeat(name: str, work: Work, seconds: float) -> None:
        while not stopping.is_set():
            attempt(name, work)
            stopping.wait(seconds)

    routines: list[tuple[str, Work, float]] = [
        ("looking for jobs", queue.poll, LOOK_SECONDS),
        ("returning freed memory", return_freed_memory, RETURN_SECONDS),
    ]
    if working:
        routines.append(("refreshing the feeds", poll, PAUSE_SECONDS))
    if not engine.server:
        _take_serving_lease(engine)
        routines.append(
            (
                "renewing the lease of servers",
                lambda: _take_serving_lease(engine),
                engine.settings.lease_seconds / RENEWALS,
            )
        )
    engine.require_whole()
    engine.background.defer(queue)
    threads = [threading.Thread(target=repeat, args=routine, name=routine[0], daemon=True) for routine in routines]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
        engine.background.close()


def _take_serving_lease(engine: Engine) -> None:
    """Its holder is a digest of the keys: with unlike ones, workers would log users out and not read feeds' logins."""
    holder = digest(*(key_in(engine.home / key) for key in KEYS))
    if engine.leases.take(SERVING, holder):
        return
    with engine.library.exclusive():  # If a restore has the lease, this waits for it to end.
        taken = engine.leases.take(SERVING, holder)
    if not taken:
        raise SetupError(
            f"Another graphrec runs on this database with other keys. Copy {' and '.join(KEYS)} from its home to "
            f"{engine.home}. If it has just stopped, try again in {engine.settings.lease_seconds:g} seconds."
        )
