"""Annotates in a child process, so that a server holds neither spaCy nor the lexicon."""

import gc
import os
from concurrent.futures import wait
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import TYPE_CHECKING

from graphrec.background import Background, Job, Work
from graphrec.model import Mention
from graphrec.runtime.child import Child
from graphrec.runtime.memory import share_freed_memory
from graphrec.runtime.progress import progress
from graphrec.settings import Settings

if TYPE_CHECKING:
    from graphrec.ingest.annotating import Annotating
    from graphrec.store.leases import Leases

type Login = tuple[str, str, str, str | None]  # a database's address, user, password and name

LOOK_SECONDS = 0.1  # between two looks at whether the server is stopping


class AnnotationProcess:
    """Stands in for `Annotating`. The caller holds the job's lease, and the child never outlives it."""

    def __init__(self, login: Login, private: bool, home: Path, settings: Settings, background: Background) -> None:
        self._child = Child(partial(_create, login, private, home, settings))
        self._background = background
        self._retry_at = 0.0

    def catch_up(self) -> None:
        with progress("Annotating"):
            answer = self._child.submit(partial(_catch_up, self._retry_at))
            while not wait([answer], LOOK_SECONDS).done:
                if self._background.closing:
                    self.end()  # What it has not stored is still labelled Changed.
                    return
        self._retry_at = answer.result()

    def mentions(self, text: str) -> list[Mention]:
        mentions: list[Mention] = self._child.submit(methodcaller("mentions", text)).result()
        return mentions

    def end(self) -> None:
        self._child.end()


class _Asking(Background):
    """Leaves the jobs that annotating gives rise to for a server or a worker."""

    def __init__(self, leases: Leases) -> None:
        super().__init__()
        self.deferring, self._leases = True, leases

    def run(self, job: Job, work: Work) -> None:
        self._leases.ask(job.lease)


def _create(login: Login, private: bool, home: Path, settings: Settings) -> Annotating:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Annotating has threads of its own.
    share_freed_memory()
    gc.set_threshold(50_000)  # Most of what this process makes lasts as long as it does.

    from graphrec.ingest.annotating import Annotating
    from graphrec.knowledge.library import Library
    from graphrec.runtime.server import PrivateServer
    from graphrec.store.database import Database
    from graphrec.store.leases import Leases

    database = Database(*login, PrivateServer(home) if private else None)
    leases = Leases(database, home, settings.lease_seconds)
    library = Library(database, partial(leases.hold, "ontologies"))
    library.install_bundled()  # in case the last child was ended while it took up a language
    return Annotating(library, home, settings, _Asking(leases))


def _catch_up(retry_at: float, annotating: Annotating) -> float:
    """The parent remembers a failed download, which each child would otherwise try again."""
    annotating.languages.retry_at = retry_at
    annotating.catch_up()
    return annotating.languages.retry_at
