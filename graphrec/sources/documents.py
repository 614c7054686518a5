"""Gets the bytes of a file or an address, unpacked and within a limit of size."""

import gzip
import io
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from graphrec.errors import InputError
from graphrec.sources.addresses import without_credentials

FILE_MEGABYTES = 1000


@dataclass(frozen=True, slots=True)
class Document:
    """Bytes and where they came from. Header names are in lower case."""

    url: str
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict)
    moved_to: str | None = None  # where permanent redirects led
    unchanged: bool = False  # the server answered a conditional request with 304, so there is no body

    @property
    def name(self) -> str:
        """What to call the document in a message."""
        return unquote(self.url.rpartition("/")[2]) if self.url.startswith("file:") else self.url

    @property
    def extension(self) -> str:
        """The name's last part in lower case, ignoring `.gz`: "nt" for `Nouns.NT.gz`."""
        return PurePosixPath(urlsplit(self.url).path.lower().removesuffix(".gz")).suffix[1:]

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()


def is_address(source: str | Path) -> bool:
    """Whether a source is to be downloaded, and is not a file."""
    return isinstance(source, str) and bool(re.match(r"\s*(?!file:)[a-z][a-z0-9+.-]+://", source, re.IGNORECASE))


def load(source: str | Path) -> Document:
    """Read an operator's own file or address."""
    if is_address(source):
        from graphrec.sources.fetch import fetch_trusted

        return fetch_trusted(str(source))
    path = _path(source)
    try:
        with path.open("rb") as file:
            check_size(size := path.stat().st_size, FILE_MEGABYTES, path.name)
            body = file.read(size or FILE_MEGABYTES * 10**6 + 1)  # A pipe has no size to ask for.
    except (OSError, UnicodeError) as error:
        name = without_credentials(str(source))
        raise InputError(f"Cannot read {name}: {getattr(error, 'strerror', error)}; check the path") from error
    return Document(path.resolve().as_uri(), unpacked(body, FILE_MEGABYTES, path.name))


def unpacked(body: bytes, megabytes: float, name: str) -> bytes:
    check_size(len(body), megabytes, name)
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        with gzip.open(io.BytesIO(body)) as file:
            check_size(file.seek(int(megabytes * 10**6) + 1), megabytes, name)  # Seeking holds nothing in memory.
            file.seek(0)
            return file.read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file; get it again") from error


def check_size(size: int, megabytes: float, name: str) -> None:
    if size > megabytes * 10**6:
        raise InputError(f"{name} is larger than the limit of {megabytes:g} MB; import it as smaller files")


def _path(source: str | Path) -> Path:
    if str(source).startswith("file://"):
        from urllib.request import url2pathname

        source = url2pathname(urlsplit(str(source)).path)
    if not source or "\0" in str(source):
        raise InputError(f"{source!r} is not a file name; give a path or an address")
    return Path(source).expanduser() if str(source).startswith("~/") else Path(source)
