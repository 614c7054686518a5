"""A private server's folder: Neo4j's own files, and those through which clients and supervisor talk.

A supervisor that an earlier version started may still be running, so these files keep their names and meanings.
"""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from graphrec.errors import SetupError
from graphrec.runtime.locks import is_locked

HOST = "127.0.0.1"
USERNAME = "neo4j"
ROOM = 10_000_000  # bytes; a disk with less counts as full


class ServerFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.configuration = path / "conf" / "neo4j.conf"
        self.data = path / "data"
        self.system_database = self.data / "databases" / "system"
        self.first_start = self.data / "first-start"  # Exists until a new store has answered once.
        self.log = path / "console.log"
        self.password = path / "password"
        self.port = path / "port"

        self.mutex = path / "gate.lock"  # Held by whoever changes the leases, or acts on them.
        self.leases = path / "leases.lock"  # Shared by every client.
        self.running = path / "running.lock"  # Held by the supervisor and inherited by the JVM.

        self.ready = path / "ready"  # Exists while the server answers queries.
        self.linger = path / "linger"  # An idle server stays up until this file's time.
        self.stopping = path / "stopping"  # Tells the supervisor to stop.
        self.failure = path / "failure"  # Why the supervisor gave up.

    def is_running(self) -> bool:
        return is_locked(self.running)

    def is_leased(self) -> bool:
        return is_locked(self.leases, shared=True)

    def is_wanted(self) -> bool:
        return self.is_leased() or time.time() < self._linger_until()

    def linger_for(self, seconds: float) -> None:
        """A file's time can be set on a full disk too."""
        if seconds > 0:
            until = max(self._linger_until(), time.time() + seconds)
            self.linger.touch()
            os.utime(self.linger, (until, until))

    def _linger_until(self) -> float:
        try:
            return self.linger.stat().st_mtime
        except FileNotFoundError:
            return 0

    def lack_of_room(self) -> str | None:
        """What to say if a disk is full. The store may be on one of its own."""
        for place in (self.path, self.data):
            with suppress(OSError):
                if shutil.disk_usage(place).free < ROOM:
                    return f"The disk that holds {place} is full. Free some space, then try again."
        return None

    def require_room(self) -> None:
        if full := self.lack_of_room():
            raise SetupError(full)

    def failed_start(self, cause: str) -> str:
        return self.lack_of_room() or f"Neo4j did not start: {cause.rstrip('.')}. See {self.log}"

    def refusal(self) -> str:
        return f"Neo4j refuses the password in {self.password}. Put it right, or reset it as docs/server.md says."


def write_privately(file: Path, text: str) -> None:
    """Write a file that only its owner can read, and that nobody sees half written."""
    draft = file.with_suffix(".draft")
    with open(draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
