"""A home's private Neo4j server, shared by every process that opens the home."""

import os
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from graphrec.errors import DatabaseError, SetupError, explaining, home_has_gone
from graphrec.runtime.folder import HOST, USERNAME, ServerFolder
from graphrec.runtime.locks import is_still_at, lock, locked, unlock
from graphrec.runtime.progress import progress

TICK = 0.02
WATCH = 0.5  # Seconds between two looks at the supervisor,
LONGEST_WATCH = 30.0  # which double up to this while the server cannot start.


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)


class PrivateServer:
    """One client's hold on the server. Each object has at most one lease, which ends with its process."""

    def __init__(self, home: Path) -> None:
        self._home = home.absolute()
        self._folder = ServerFolder(self._home / "neo4j")
        self._problem = f"Cannot keep a database in {self._home}"
        self._lease: int | None = None
        self._linger = 0.0
        self._released = threading.Event()

    @property
    def password_file(self) -> Path:
        return self._folder.password

    def acquire(self, linger: float = 0) -> Address:
        """Take a lease, start the server if need be, and return once it answers.

        The server stays up for `linger` seconds after this lease is released.
        Until then, a supervisor that ends is replaced. Calling again is harmless.
        """
        if os.name != "posix":
            raise SetupError("The private Neo4j server needs Linux or macOS. Use WSL, or set NEO4J_URI to your own.")
        with explaining(self._problem):
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.path.mkdir(mode=0o700, exist_ok=True)
            with locked(self._folder.mutex):
                self._drop_lease()
                address = self.address() or self._start()
                self._folder.linger_for(linger)
                self._lease, self._linger = lock(self._folder.leases, shared=True), linger
                self._released = threading.Event()
                threading.Thread(target=self._watch, args=[self._released], daemon=True).start()
                return address

    def release(self) -> None:
        """Drop the lease. If nobody else wants the server, return once it has stopped."""
        if self._lease is None:
            return
        # A deleted home has no mutex, and its server ends by itself.
        with explaining(self._problem), suppress(FileNotFoundError), locked(self._folder.mutex):
            self._drop_lease()
            self._folder.linger_for(self._linger)
            if not self._folder.is_wanted():
                self._shut_down()
        self._drop_lease()

    def stop(self) -> None:
        """Drop the lease and end the server now, even if it is lingering."""
        with explaining(self._problem), suppress(FileNotFoundError), locked(self._folder.mutex):
            self._drop_lease()
            if self._folder.is_leased():
                raise SetupError(f"Another program is still using the database in {self._home}. End that one first.")
            self._shut_down()

    def address(self) -> Address | None:
        """Where the server answers, or None if it is not running."""
        folder = self._folder
        with suppress(OSError, ValueError):
            if folder.ready.exists() and not folder.stopping.exists() and folder.is_running():
                port = int(folder.port.read_text())
                with socket.socket() as probe:  # The JVM may have died since the supervisor last looked.
                    probe.connect((HOST, port))
                return Address(f"bolt://{HOST}:{port}", USERNAME, folder.password.read_text().strip())
        return None

    def resolve(self, last_known: Any) -> list[Any]:
        """A resolver for the driver, since the server moves if its port is taken while it is down."""
        if moved := self._moved():
            raise DatabaseError(moved)
        with suppress(OSError, ValueError):
            return [(HOST, int(self._folder.port.read_text()))]
        return [last_known]

    def trouble(self) -> str | None:
        """Why work has failed, if the fault is the server's."""
        if cause := self._moved() or self._folder.lack_of_room():
            return cause
        if self.address():
            return None
        return self._failure() or "Neo4j has stopped, and is being started again. Try again in a moment."

    def lacks_room(self) -> bool:
        return bool(self._folder.lack_of_room())

    def refusal(self) -> str:
        """What to say when the server refuses the login."""
        return self._folder.refusal()

    def _moved(self) -> str | None:
        """What to say if the home that was opened is no longer in its place."""
        if self._lease is None or is_still_at(self._lease, self._folder.leases):
            return None
        return home_has_gone(self._home)

    def _watch(self, released: threading.Event) -> None:
        pause = WATCH
        while not released.wait(pause):
            try:
                if not (self._moved() or self._folder.is_running() or self.lacks_room()):
                    with locked(self._folder.mutex):
                        if not released.is_set():
                            self._start()
                pause = WATCH
            except SetupError, OSError:
                pause = min(2 * pause, LONGEST_WATCH)

    def _start(self) -> Address:
        from graphrec.runtime.launch import launch_supervisor

        # A supervisor that is still there is about to either answer or end.
        if address := self._await_supervisor():
            return address
        self._folder.require_room()
        launch_supervisor(self._folder)
        if address := self._await_supervisor():
            return address
        raise SetupError(self._failure() or self._folder.failed_start("it was ended"))

    def _failure(self) -> str | None:
        with suppress(OSError):
            return self._folder.failure.read_text("utf-8")
        return None

    def _await_supervisor(self) -> Address | None:
        with progress("Starting Neo4j"):
            while not (address := self.address()) and self._folder.is_running():
                time.sleep(TICK)
        return address

    def _shut_down(self) -> None:
        self._folder.stopping.touch()
        while self._folder.is_running():
            time.sleep(TICK)

    def _drop_lease(self) -> None:
        if self._lease is not None:
            self._released.set()
            unlock(self._lease)
            self._lease = None
