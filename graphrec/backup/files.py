"""Files that hold people's data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from graphrec.errors import InputError, explaining


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that is its owner's alone, and that appears only once it is whole."""
    with explaining(f"Cannot write {path}", "Choose another place.", InputError):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is not a plain file. Give the name of a file to write.")
        prefix = f".graphrec-{sha256(os.fsencode(target.name)).hexdigest()[:8]}-"
        for abandoned in target.parent.glob(f"{prefix}*.part"):  # by a writer of this file that was killed
            abandoned.unlink(missing_ok=True)
        with NamedTemporaryFile(dir=target.parent, prefix=prefix, suffix=".part", delete=False) as draft:
            try:
                yield draft
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).replace(target)
            finally:
                Path(draft.name).unlink(missing_ok=True)
