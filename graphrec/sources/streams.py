"""Input that is gone through several times without being held in memory."""

import io
import pickle
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

from graphrec.errors import InputError, SetupError
from graphrec.sources.documents import FILE_MEGABYTES, Document, load
from graphrec.sources.encoding import ADVICE, detect_encoding
from graphrec.store.rows import batched

BATCH = 1000
HEAD = 2**20  # bytes
PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # gzip and workbooks

type Lines = Callable[[], Iterator[str]]  # Each call starts again.


@dataclass(frozen=True, slots=True, kw_only=True)
class LongFile(Document):
    """Its body is only its beginning."""

    path: Path


def load_head(source: str | Path) -> Document:
    """As `load`, but a long file of text is left on the disk, for `lines_of`."""
    with suppress(OSError, ValueError):  # It is an address, or `load` says what is wrong.
        if HEAD < (path := Path(source)).stat().st_size <= FILE_MEGABYTES * 10**6:
            with path.open("rb") as file:
                if not (head := file.read(HEAD)).startswith(PACKED):
                    return LongFile(path.resolve().as_uri(), head, path=path.resolve())
    return load(source)


def lines_of(document: Document, encoding: str | None = None) -> Lines:
    if not encoding:
        with _opened(document) as file:
            encoding = detect_encoding(file)

    def lines() -> Iterator[str]:
        with _opened(document) as file:
            try:
                with io.TextIOWrapper(file, encoding) as text:
                    yield from text
            except (LookupError, ValueError) as error:
                cause = getattr(error, "reason", error)
                raise InputError(f"The text cannot be read as {encoding} ({cause}); {ADVICE}") from error

    return lines


@contextmanager
def _opened(document: Document) -> Iterator[BinaryIO]:
    try:
        with document.path.open("rb") if isinstance(document, LongFile) else io.BytesIO(document.body) as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {document.name}: {error.strerror}; check the path") from error


class Spool[T]:
    """Keeps values in batches, which move to a temporary file once they are many."""

    def __init__(self, values: Iterable[T]) -> None:
        self._file = SpooledTemporaryFile(max_size=4 * HEAD)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._batches: list[int | list[T]] = []
        self.length = 0
        for batch in batched(values, BATCH):
            self._batches.append(self._keep(batch) if self._batches else batch)
            self.length += len(batch)

    def __iter__(self) -> Iterator[T]:
        for batch in self._batches:
            if isinstance(batch, int):
                self._file.seek(batch)
                yield from pickle.load(self._file)
            else:
                yield from batch

    def _keep(self, batch: list[T]) -> int | list[T]:
        """Where the batch is in the file, or itself if a caller's values cannot be pickled."""
        try:
            pickled, start = pickle.dumps(batch), self._file.tell()
        except pickle.PicklingError, TypeError, AttributeError, RecursionError:
            return batch
        with scratch_space():
            self._file.write(pickled)
            self._file.flush()
        return start


@contextmanager
def scratch_space(failure: type[Exception] = OSError) -> Iterator[None]:
    try:
        yield
    except failure as error:
        raise SetupError(f"Cannot write a temporary file ({error}). Free some space, or set TMPDIR.") from error
