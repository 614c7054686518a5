"""File locks. The system lets go of one when its holders end, however they end."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

with suppress(ImportError):  # Windows has none, but can still use a server of the user's own.
    import fcntl


def lock(path: Path, *, shared: bool = False, wait: bool = True) -> int:
    """Lock the file and return its descriptor. Without `wait`, raise BlockingIOError if it is taken."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


def unlock(descriptor: int) -> None:
    # Closing alone would leave the lock with any child that was forked meanwhile.
    fcntl.flock(descriptor, fcntl.LOCK_UN)
    os.close(descriptor)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    descriptor = lock(path, wait=wait)
    try:
        yield
    finally:
        unlock(descriptor)


def is_locked(path: Path, *, shared: bool = False) -> bool:
    """Whether someone holds the lock. Those who ask about an exclusive lock do not disturb each other."""
    try:
        with path.open("r+b") as file:
            fcntl.flock(file, (fcntl.LOCK_EX if shared else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            fcntl.flock(file, fcntl.LOCK_UN)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def is_still_at(descriptor: int, path: Path) -> bool:
    """False once the open file is deleted or moved, even if another has been made in its place."""
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except OSError:
        return False
