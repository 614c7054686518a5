"""Arrays on disk that only grow. Processes share them by mapping them, and see an addition whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from filelock import FileLock
from numpy.typing import DTypeLike, NDArray

from graphrec.errors import SetupError

type Arrays = Mapping[str, NDArray[Any]]


class Contents(NamedTuple):
    note: Any  # what the last writer said of the arrays; None if there are none
    arrays: Arrays


class AppendOnlyArrays:
    """`kinds` has each array's type. Read and write only while `locked`."""

    def __init__(self, folder: Path, kinds: Mapping[str, DTypeLike]) -> None:
        self._folder, self._kinds = folder, {name: np.dtype(kind) for name, kind in kinds.items()}
        self._index = folder / "index.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._folder / "lock"):
                yield
        except OSError as error:
            raise SetupError(
                f"Cannot write in {self._folder}: {error.strerror}. Make room there, or choose another home."
            ) from error

    def read(self) -> Contents:
        """Files that are missing or damaged count as empty."""
        try:
            index = json.loads(self._index.read_bytes())
            folder, lengths = self._folder / index["folder"], index["lengths"]
            return Contents(index["note"], {name: self._map(folder, name, lengths[name]) for name in self._kinds})
        except FileNotFoundError, KeyError, ValueError:
            return Contents(None, {name: np.zeros(0, kind) for name, kind in self._kinds.items()})

    def restart(self, note: Any) -> None:
        """Begin again in new files, since other processes may still have the old ones mapped."""
        for old in self._folder.glob("*/"):
            shutil.rmtree(old, ignore_errors=True)
        (self._folder / (folder := uuid4().hex)).mkdir()
        self._commit({"folder": folder, "lengths": dict.fromkeys(self._kinds, 0), "note": note})

    def add(self, note: Any, arrays: Arrays) -> None:
        index = json.loads(self._index.read_bytes())
        for name, array in arrays.items():
            kind = self._kinds[name]
            with (self._folder / index["folder"] / name).open("ab") as file:
                file.truncate(index["lengths"][name] * kind.itemsize)  # what a killed writer left
                file.write(array.astype(kind.base).tobytes())
                file.flush()
                os.fsync(file.fileno())
            index["lengths"][name] += len(array)
        self._commit(index | {"note": note})

    def _map(self, folder: Path, name: str, length: int) -> NDArray[Any]:
        kind = self._kinds[name]
        if not length:
            return np.zeros(0, kind)
        return np.asarray(np.memmap(folder / name, kind.base, "r", shape=(length, *kind.shape)))

    def _commit(self, index: dict[str, Any]) -> None:
        draft = self._index.with_suffix(".draft")
        draft.write_text(json.dumps(index))
        draft.replace(self._index)
