"""Keeps on disk what takes long to work out. A folder that cannot be written to costs only that time."""

import hashlib
import inspect
import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray


def stored_array(path: Path, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The array is mapped, so only the parts in use take memory, and all processes share them."""
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path, mmap_mode="r"))
    array = compute()
    with suppress(OSError), _replacing(path) as file:
        np.save(file, array)
    return array


def code_digest(*parts: Any) -> str:
    """Changes with the modules of these classes and functions, and so makes a version that needs no raising."""
    return hashlib.sha256(b"".join(Path(inspect.getfile(part)).read_bytes() for part in parts)).hexdigest()


def stored_object[T](path: Path, version: str, compute: Callable[[], T]) -> T:
    """What the file holds, unless that is another version."""
    with suppress(OSError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        if file.readline() == f"{version}\n".encode():
            stored: T = pickle.load(file)
            return stored
    value = compute()
    with suppress(OSError), _replacing(path) as draft:
        draft.write(f"{version}\n".encode())
        pickle.dump(value, draft)
    return value


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """The file takes its name only when it is complete."""
    path.parent.mkdir(exist_ok=True)
    for abandoned in path.parent.glob("*.part"):  # by a process that was killed
        with suppress(FileNotFoundError):
            if time.time() - abandoned.stat().st_mtime > 3600:
                abandoned.unlink()
    draft = path.with_name(f"{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
