"""Moves a store to another release of Neo4j.

A store that a newer Neo4j has opened cannot go back. So a copy is opened, and is put in place once it works.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphrec.errors import SetupError
from graphrec.runtime.folder import ROOM, ServerFolder, write_privately

PARTS = ("databases", "transactions", "dbms")


class Upgrade:
    """All happens inside the `data` folder, which may be a disk of its own."""

    def __init__(self, folder: ServerFolder, release: str) -> None:
        self._data, self._first_start, self._release = folder.data, folder.first_start, release
        self._copy = folder.data / "upgrading"
        self._proven = folder.data / "upgraded"
        self.previous = folder.data / "previous"

    def is_due(self) -> bool:
        if self._first_start.exists() or not (self._data / "databases/neo4j").exists():
            return False
        note = _release_note(self._data)
        return not note.exists() or note.read_text() != self._release

    def record(self, data: Path) -> None:
        """Note that this release has opened the store in `data`."""
        write_privately(_release_note(data), self._release)

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """A copy of the store, which is deleted again unless it is committed."""
        shutil.rmtree(self._copy, ignore_errors=True)
        parts = [self._data / part for part in PARTS if (self._data / part).exists()]
        needed = ROOM + sum(file.stat().st_size for part in parts for file in part.rglob("*"))
        if shutil.disk_usage(self._data).free < needed:
            raise SetupError(f"A copy of {self._data} needs {needed / 1e6:,.0f} MB. Free some space, then try again.")
        try:
            self._copy.mkdir()
            for part in parts:
                part.copy_into(self._copy)
            yield self._copy
        finally:
            shutil.rmtree(self._copy, ignore_errors=True)

    def commit(self) -> None:
        os.sync()  # Neo4j has flushed only the files that it changed.
        shutil.rmtree(self.previous, ignore_errors=True)
        self._copy.rename(self._proven)
        self.finish()

    def finish(self) -> None:
        """Put a proven copy in place, if there is one. This goes on from wherever it was interrupted."""
        if self._proven.exists():
            self.previous.mkdir(exist_ok=True)
            for part in list(self._proven.iterdir()):
                if (old := self._data / part.name).exists():
                    old.rename(self.previous / part.name)
                part.rename(old)
            self._proven.rmdir()


def _release_note(data: Path) -> Path:
    return data / "databases" / "release"
