"""Secret keys. They live in the home, so that a copy of the graph can neither log in nor read feeds' logins."""

import base64
import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from graphrec.errors import explaining


def key_in(path: Path) -> bytes:
    """The key in this file, made on first use: 32 random bytes in URL-safe Base64, as Fernet wants them."""
    with explaining(f"Cannot keep a key in {path}"):
        if not path.exists():
            _make_key(path)
        return path.read_bytes()


def _make_key(path: Path) -> None:
    # A temporary file is its owner's alone, and a link to it appears whole, and only once.
    with NamedTemporaryFile(dir=path.parent, buffering=0) as draft, suppress(FileExistsError):
        draft.write(base64.urlsafe_b64encode(secrets.token_bytes(32)))
        os.fsync(draft.fileno())
        path.hardlink_to(draft.name)
