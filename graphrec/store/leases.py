"""Leases, which are locks among all processes that share a graph, and the jobs that they ask of each other.

A lease is renewed while it is held, and runs out if its holder dies. All times are the server's.
"""

import logging
import platform
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from graphrec.errors import DatabaseError, SetupError, explaining, home_has_gone
from graphrec.runtime.home_lock import this_process
from graphrec.runtime.keys import key_in
from graphrec.runtime.progress import progress
from graphrec.store import schema
from graphrec.store.database import Database
from graphrec.store.queries import query
from graphrec.store.rows import digest

log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.2  # between two tries at a lease that is taken
RENEWALS = 5  # in a lease's time
SERVING = "keys"  # the lease that all servers and workers share, for as long as they run


class Leases:
    """The holder of a lease is a home, whose processes and threads take turns by a file lock.

    So whoever has the file lock may take over their own home's lease at once: its last holder must have died.
    """

    def __init__(self, database: Database, home: Path, seconds: float) -> None:
        self._database = database
        self._folder = home / "leases"
        self._seconds = seconds
        self._held: set[tuple[int, str]] = set()

    def prepare(self) -> None:
        """Make the key of leases, before a migration takes one."""
        for _ in range(2):  # Of two processes that make it at the same moment, one is refused.
            with suppress(DatabaseError):
                self._database.write("leases/prepare")
                return
        schema.drop_half_made_constraints(self._database, query("leases/prepare"))
        self._database.write("leases/prepare")

    @contextmanager
    def hold(self, name: str) -> Iterator[None]:
        """Wait for a lease, and keep it until the block ends."""
        with ExitStack() as holding:
            with progress("Waiting for another graphrec process"):
                while not self._acquire(name, holding):
                    time.sleep(PAUSE_SECONDS)
            yield

    @contextmanager
    def hold_if_free(self, name: str, *, if_unfinished: bool = False) -> Iterator[bool]:
        with ExitStack() as holding:
            yield self._acquire(name, holding, if_unfinished=if_unfinished)

    @contextmanager
    def hold_alone(self) -> Iterator[None]:
        """Fail if a server or a worker runs, or another home holds any lease. None can start until the block ends."""
        with self.hold_if_free(SERVING) as held:
            others = [process for (process,) in self._database.read("leases/others", holder=self._holder)]
            if others or not held:
                raise SetupError(
                    f"The database is in use by {others[0] if others else 'a worker'}. Stop all servers and workers, "
                    f"wait {self._seconds:g} seconds for their leases to run out, then try again."
                )
            yield

    def is_held(self, name: str) -> bool:
        """Whether this thread has the lease. It may then hold it again."""
        return (threading.get_ident(), name) in self._held

    def take(self, name: str, holder: str, *, if_unfinished: bool = False) -> bool:
        """Take or prolong a lease, which nothing renews."""
        terms = {"holder": holder, "seconds": self._seconds, "if_unfinished": if_unfinished}
        process = f"{this_process()} on {platform.node()}"
        return bool(self._database.write("leases/take", name=name, process=process, **terms))

    def ask(self, name: str) -> None:
        """Have some worker do the job of this name."""
        self._database.write("leases/ask", name=name)

    def unfinished(self) -> dict[str, bool]:
        """The jobs that are asked for or under way, each with whether it is free to be taken."""
        return {row["name"]: row["free"] for row in self._database.read("leases/unfinished")}

    def sweep(self) -> None:
        """Delete what was to be kept only for a while."""
        self._database.write_batches("leases/sweep", 2000)

    def _acquire(self, name: str, holding: ExitStack, *, if_unfinished: bool = False) -> bool:
        if self.is_held(name):
            return True
        with ExitStack() as trying:
            if not (self._lock(name, trying) and self.take(name, self._holder, if_unfinished=if_unfinished)):
                return False
            trying.enter_context(self._kept(name))
            self._held.add(own := (threading.get_ident(), name))
            trying.callback(self._held.remove, own)
            holding.enter_context(trying.pop_all())
        return True

    def _lock(self, name: str, holding: ExitStack) -> bool:
        if not self._folder.parent.exists():  # FileLock would make it anew.
            raise SetupError(home_has_gone(self._folder.parent))
        with explaining(f"Cannot keep a lock in {self._folder}"), suppress(Timeout):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            holding.enter_context(FileLock(self._folder / digest(name), timeout=0))
            return True
        return False

    @cached_property
    def _holder(self) -> str:
        """A home that was copied to another machine is another holder."""
        return digest(platform.node(), str(self._folder), key_in(self._folder / "holder"))

    @contextmanager
    def _kept(self, name: str) -> Iterator[None]:
        ended, reachable = threading.Event(), True
        threading.Thread(target=self._renew, args=(name, ended), name="lease", daemon=True).start()
        try:
            yield
        except DatabaseError:
            reachable = False  # The lease is left to run out, and a worker then takes the job up again.
            raise
        finally:
            ended.set()
            if reachable:
                self._database.write("leases/release", name=name, holder=self._holder)

    def _renew(self, name: str, ended: threading.Event) -> None:
        while not ended.wait(self._seconds / RENEWALS):
            with suppress(DatabaseError):
                renewed = self._database.write("leases/renew", name=name, holder=self._holder, seconds=self._seconds)
                if not renewed and not ended.is_set():
                    log.warning("A lease ran out while its job was running. Raise GRAPHREC_LEASE_SECONDS.")
                    return
