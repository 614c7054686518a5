"""A folder of bytes by key, bounded in size and age. Several processes may share it."""

import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

BLOCK = 4096  # bytes that a file may take beyond its length


class FileCache:
    """A disk that is full, or a folder that was deleted, only makes it miss."""

    def __init__(self, folder: Path, size: int, seconds: float) -> None:
        self._folder, self._size, self._seconds = folder, size, seconds
        self._room = 0  # bytes that may be added before the folder is measured again

    def get(self, key: str) -> bytes | None:
        with suppress(OSError):
            if time.time() - (path := self._path(key)).stat().st_mtime < self._seconds:
                return path.read_bytes()
        return None

    def put(self, key: str, value: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            draft = self._folder / uuid4().hex
            try:
                draft.write_bytes(value)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)
            self._room -= len(value) + BLOCK
            if self._room < 0:
                self._prune()

    def _prune(self) -> None:
        """Keep the newest files, in nine tenths of the size."""
        self._room, left, files = self._size // 10, self._size - self._size // 10, []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                status = path.stat()
                files.append((time.time() - status.st_mtime, status.st_size, path))
        for age, size, path in sorted(files):
            left -= size + BLOCK
            if left < 0 or age > self._seconds:
                path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / sha256(key.encode()).hexdigest()
