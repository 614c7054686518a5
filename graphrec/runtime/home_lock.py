"""The lock on a home, which every process that has it open shares, and which a restore needs to itself."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from graphrec.errors import SetupError, explaining
from graphrec.runtime.progress import progress

_own: set[str] = set()  # the lock files of this process


def this_process() -> str:
    """Such as `graphrec serve (process 123)`. Further arguments are left out, since they may hold a secret."""
    script = Path(next(iter(sys.argv), ""))
    program = re.sub(r"[^\w.]", "", script.parent.name if script.stem == "__main__" else script.name)[:30]
    command = [word for word in sys.argv[1:2] if re.fullmatch("[a-z]{1,20}", word)]
    return " ".join([program or "python", *command, f"(process {os.getpid()})"])


class HomeLock:
    """Each process locks a file of its own in `open/`, whose name says who it is."""

    def __init__(self, home: Path) -> None:
        self._home, self._folder = home, home / "open"
        self._file = self._folder / f"{this_process()} {uuid4().hex}"
        self._shared = FileLock(self._file, thread_local=False)

    def acquire(self) -> None:
        """Take a share, once no restore is under way."""
        with self._excluding_new_processes(), explaining(f"Cannot keep a lock in {self._home}"):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            self._other_processes()
            _own.add(self._file.name)
            self._shared.acquire()

    def release(self) -> None:
        self._shared.release()
        _own.discard(self._file.name)
        with suppress(OSError):
            self._file.unlink()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Fail if another process has the home open. Those that come meanwhile wait."""
        with self._excluding_new_processes():
            if others := self._other_processes():
                raise SetupError(f"{self._home} is in use by {' and '.join(others)}. Stop that, then try again.")
            yield

    def _other_processes(self) -> list[str]:
        """Those that are alive. The files of the rest are deleted."""
        alive = []
        for file in (file for file in sorted(self._folder.glob("*")) if file.name not in _own):
            try:
                with FileLock(file, timeout=0):
                    pass
                file.unlink(missing_ok=True)
            except Timeout:
                alive.append(file.name.rpartition(" ")[0])
        return alive

    @contextmanager
    def _excluding_new_processes(self) -> Iterator[None]:
        lock = FileLock(self._home / "home.lock")
        with explaining(f"Cannot keep a lock in {self._home}"), progress("Waiting for a restore to end"):
            held = lock.acquire()
        with held:
            yield
