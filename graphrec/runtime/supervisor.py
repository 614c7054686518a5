"""The detached process that owns a private server's JVM.

It starts the server again if it dies or stops working, and stops it when nobody wants it, when it is
told to, or when its home is deleted. `launch.py` starts it.
"""

import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from graphrec.errors import SetupError
from graphrec.runtime.configuration import configure, lost_its_port
from graphrec.runtime.folder import ServerFolder, write_privately
from graphrec.runtime.idle import collect_when_idle
from graphrec.runtime.jars import neo4j_release
from graphrec.runtime.java import Java
from graphrec.runtime.locks import is_still_at, locked
from graphrec.runtime.probe import Health, Probe
from graphrec.runtime.upgrade import PARTS, Upgrade

TICK = 0.1
START_LIMIT = 600  # Seconds; recovering a large store after a crash is slow.
STOP_LIMIT = 30


class Supervisor:
    def __init__(self, folder: ServerFolder, jars: Path, running: int) -> None:
        self._folder = folder
        self._running = running
        self._java = Java(folder, jars, running)
        self._upgrade = Upgrade(folder, neo4j_release())

    def run(self) -> None:
        try:
            while not self._should_stop():
                self._serve()
        except SetupError as error:
            self._give_up(str(error))
        except OSError as error:
            self._give_up(self._failure(str(error)))

    def _give_up(self, reason: str) -> None:
        if self._has_home():
            with suppress(OSError):  # Clients can see a full disk for themselves.
                write_privately(self._folder.failure, reason)

    def _serve(self) -> None:
        """One life of the JVM."""
        self._folder.require_room()
        self._upgrade.finish()
        self._prepare_store()
        if self._upgrade.is_due():
            self._upgrade_store()
            return
        with self._started(self._folder.data) as (jvm, probe):
            if self._await_answer(jvm, probe):
                self._upgrade.record(self._folder.data)
                self._folder.first_start.unlink(missing_ok=True)
                self._folder.ready.touch()
                probe.watch()
                Thread(target=collect_when_idle, args=[jvm.pid], daemon=True).start()
                while jvm.poll() is None and not self._should_stop():
                    if probe.has_failed():
                        jvm.kill()  # It would not stop in good order, and its log has every write.
                    time.sleep(TICK)

    def _upgrade_store(self) -> None:
        try:
            with self._upgrade.copy() as data:
                with self._started(data) as (jvm, probe):
                    works = self._await_answer(jvm, probe)
                if works:
                    self._upgrade.record(data)
                    self._upgrade.commit()
        except SetupError as error:
            raise SetupError(f"The database could not be upgraded, and is as it was. {error}") from error

    @contextmanager
    def _started(self, data: Path) -> Iterator[tuple[subprocess.Popen[bytes], Probe]]:
        jvm = self._java.serve(configure(self._folder, data))
        try:
            with Probe(self._folder) as probe:
                yield jvm, probe
        finally:
            self._end(jvm)

    def _prepare_store(self) -> None:
        """Neo4j reads its initial password only while it makes the system database."""
        folder = self._folder
        if folder.first_start.exists():
            self._set_aside_unfinished_store()
        if folder.system_database.exists():
            if not folder.password.exists():
                raise SetupError(f"{folder.password} is missing. Put it back, or reset it as docs/server.md says.")
            return
        if not folder.system_database.parent.exists():
            folder.data.mkdir(exist_ok=True)
            folder.first_start.touch()
        configure(folder, folder.data)
        write_privately(folder.password, secrets.token_hex(24))
        if self._java.set_initial_password().wait():
            raise SetupError(self._failure())

    def _set_aside_unfinished_store(self) -> None:
        """Neo4j cannot open every half-made store. Nobody has used this one, unless by copying files into it."""
        aside = self._folder.data / "unfinished"
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        for part in reversed(PARTS):
            with suppress(FileNotFoundError):
                (self._folder.data / part).rename(aside / part)

    def _await_answer(self, jvm: subprocess.Popen[bytes], probe: Probe) -> bool:
        deadline = time.monotonic() + START_LIMIT
        while not self._should_stop():
            if jvm.poll() is not None:
                if lost_its_port(self._folder):
                    return False
                raise SetupError(self._failure())
            match probe.health():
                case Health.WELL:
                    return True
                case Health.REFUSING:
                    raise SetupError(self._folder.refusal())
                case Health.FAILED:
                    raise SetupError(self._failure(probe.complaint))
            if time.monotonic() > deadline:
                raise SetupError(self._failure(f"it gave no answer in {START_LIMIT} seconds"))
            time.sleep(TICK)
        return False

    def _should_stop(self) -> bool:
        if not self._has_home():
            return True
        # A client that holds the mutex is busy with the leases; the next tick will do.
        with suppress(BlockingIOError), locked(self._folder.mutex, wait=False):
            if not self._folder.is_wanted():
                self._folder.stopping.touch()
        return self._folder.stopping.exists()

    def _has_home(self) -> bool:
        return is_still_at(self._running, self._folder.running)

    def _end(self, jvm: subprocess.Popen[bytes]) -> None:
        # An orderly shutdown would write a deleted home's folders again.
        if self._has_home():
            self._folder.ready.unlink(missing_ok=True)
            jvm.terminate()
            with suppress(subprocess.TimeoutExpired):
                jvm.wait(STOP_LIMIT)
        jvm.kill()
        jvm.wait()

    def _failure(self, cause: str = "") -> str:
        return self._folder.failed_start(cause or self._last_complaint())

    def _last_complaint(self) -> str:
        """The root cause of Java's last stack trace."""
        causes = re.findall(r"^Caused by: (?:[\w.$]+: )?(.+)", self._folder.log.read_text(errors="replace"), re.M)
        return causes[-1] if causes else "Java ended early"


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    path, jars, running = sys.argv[1:]
    Supervisor(ServerFolder(Path(path)), Path(jars), int(running)).run()
