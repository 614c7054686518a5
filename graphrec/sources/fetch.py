"""Gets the bytes of a file or an address, within limits of size and time."""

import gzip
import io
import re
import time
import zlib
from base64 import b64encode
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from string import punctuation
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from graphrec.errors import FetchError, InputError
from graphrec.sources.addresses import UnreachableError, permitted_addresses, shown_address, without_credentials

if TYPE_CHECKING:
    from http.client import HTTPResponse

    import httpx


class Limits(NamedTuple):
    """How long a download may take in all, and how large it may be once unpacked."""

    seconds: float
    megabytes: float


PAGE_LIMITS = Limits(seconds=30, megabytes=32)
OPERATOR_LIMITS = Limits(seconds=60, megabytes=256)
FILE_MEGABYTES = 1000
MAX_REDIRECTS = 5

_HEADERS = {"User-Agent": "graphrec (self-hosted feed reader)", "Accept": "*/*", "Accept-Encoding": "gzip"}
_REDIRECTS = (301, 302, 303, 307, 308)
# `//name:123/x@host` parses as a host and a port. A path such as `/@name` is common, and is let through.
_BROKEN_LOGIN = re.compile(r"[^/]*//[^/?#]*:\d*[/?#][^@]*(?<!/)@")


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


class StatusError(FetchError):
    """The server answered with an error. `retry_after` is its Retry-After header, as sent."""

    def __init__(self, url: str, status: int, retry_after: str | None = None) -> None:
        advice = {
            401: "it needs a login; write it as https://user:password@host/path",
            403: "it refuses access; check the address and its login",
            410: "it is gone for good; look for a new address",
            429: "it was asked too often; try again later",
        }.get(status, "try again later" if status >= 500 else "check the address")
        super().__init__(f"{url} answered with status {status}: {advice}")
        self.status = status
        self.retry_after = retry_after


def is_temporary(error: Exception) -> bool:
    """Whether asking again later may go better."""
    if isinstance(error, StatusError):
        return error.status == 429 or error.status >= 500
    return isinstance(error, UnreachableError)


def is_address(source: str | Path) -> bool:
    """Whether a source is to be downloaded, and is not a file."""
    return isinstance(source, str) and bool(re.match(r"\s*(?!file:)[a-z][a-z0-9+.-]+://", source, re.IGNORECASE))


def load(source: str | Path) -> Document:
    """Read an operator's own file or address. The host that they typed may be private; no other may."""
    if is_address(source):
        return fetch(str(source), allow_private=[_web_address(str(source)).host], limits=OPERATOR_LIMITS)
    path = _path(source)
    try:
        with path.open("rb") as file:
            _check_size(path.stat().st_size, FILE_MEGABYTES, path.name)
            body = file.read(FILE_MEGABYTES * 10**6 + 1)  # A pipe has no size to ask for.
    except (OSError, UnicodeError) as error:
        name = without_credentials(str(source))
        raise InputError(f"Cannot read {name}: {getattr(error, 'strerror', error)}; check the path") from error
    return Document(path.resolve().as_uri(), _unpacked(body, FILE_MEGABYTES, path.name))


def fetch(
    url: str,
    *,
    allow_private: Collection[str] | bool = False,
    headers: Mapping[str, str] | None = None,
    limits: Limits = PAGE_LIMITS,
    login_of: str = "",
) -> Document:
    """Download an address that may come from anyone. `headers` adds to the request: If-None-Match, say.

    The login in the address, or in `login_of` if that is given, is sent to its own site and to no other.
    """
    from http.client import HTTPException

    import httpx

    from graphrec.sources.connection import get

    address = _web_address(url)
    first = _web_address(login_of) if login_of else address
    address, moved_to, permanent = _anonymous(address), None, True
    name = str(address)
    deadline = time.monotonic() + limits.seconds
    try:
        for _ in range(MAX_REDIRECTS + 1):
            private_too = allow_private is True or _listed(address, allow_private or ())
            ips = permitted_addresses(address.raw_host.decode(), private_too)
            with get(address, ips, {**_HEADERS, **(headers or {}), **_login(first, address)}, deadline) as response:
                answer = {header.lower(): value for header, value in response.headers.items()}
                if response.status not in _REDIRECTS or "location" not in answer:
                    body = _body(response, limits.megabytes, name)
                    return Document(str(address), body, answer, moved_to, response.status == 304)
            # http.client takes headers for Latin-1. Their bytes go into the next address as they came.
            location = quote(answer["location"].strip(), safe=punctuation, encoding="latin-1")
            address = _anonymous(_web_address(str(address.join(location))))
            permanent = permanent and response.status in (301, 308)
            moved_to = str(address) if permanent else moved_to
    except TimeoutError as error:
        raise UnreachableError(f"{name} did not finish within {limits.seconds:g} seconds; try again later") from error
    except InputError as error:
        raise FetchError(str(error)) from error
    except HTTPException as error:
        raise UnreachableError(f"{name} gave a broken answer ({type(error).__name__}); check the address") from error
    except (httpx.InvalidURL, OSError, ValueError) as error:
        raise UnreachableError(f"Cannot fetch {name}: {str(error).rstrip('.')}; check the address") from error
    raise FetchError(f"{name} redirects more than {MAX_REDIRECTS} times; give its final address")


def _path(source: str | Path) -> Path:
    if str(source).startswith("file://"):
        from urllib.request import url2pathname

        source = url2pathname(urlsplit(str(source)).path)
    if not source or "\0" in str(source):
        raise InputError(f"{source!r} is not a file name; give a path or an address")
    return Path(source).expanduser() if str(source).startswith("~/") else Path(source)


def _web_address(url: str) -> "httpx.URL":
    import httpx

    if _BROKEN_LOGIN.match(url):
        advice = "write / ? # in a password as %2F %3F %23, and any other @ as %40"
        raise FetchError(f"{shown_address(url)!r} seems to come with a broken login; {advice}")
    with suppress(httpx.InvalidURL, ValueError):
        address = httpx.URL(url.strip())
        if address.scheme in ("http", "https") and address.host and (address.port or 0) < 2**16:
            return address
    raise FetchError(f"{shown_address(url)!r} is not a web address; give one such as https://example.org/feed.xml")


def _anonymous(address: "httpx.URL") -> "httpx.URL":
    return address.copy_with(userinfo=b"") if address.userinfo else address


def _login(first: "httpx.URL", then: "httpx.URL") -> dict[str, str]:
    """The header for a login that was given for one address, if it may be sent to the other."""
    if first.userinfo and (first.host, first.port) == (then.host, then.port) and then.scheme in (first.scheme, "https"):
        return {"Authorization": "Basic " + b64encode(f"{first.username}:{first.password}".encode()).decode()}
    return {}


def _listed(address: "httpx.URL", hosts: Collection[str]) -> bool:
    return not {address.host, address.raw_host.decode()}.isdisjoint(host.lower().strip("[]") for host in hosts)


def _body(response: "HTTPResponse", megabytes: float, name: str) -> bytes:
    if response.status >= 300 and response.status != 304:
        raise StatusError(name, response.status, response.headers.get("retry-after"))
    _check_size(response.length or 0, megabytes, name)
    body = bytearray()
    while chunk := response.read(2**18):
        body += chunk
        _check_size(len(body), megabytes, name)
    if response.length:
        raise UnreachableError(f"{name} broke off its answer; try again later")
    return _unpacked(bytes(body), megabytes, name)


def _unpacked(body: bytes, megabytes: float, name: str) -> bytes:
    for _ in range(2):  # A server may compress a `.gz` file again.
        if body.startswith(b"\x1f\x8b"):
            try:
                body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(int(megabytes * 10**6) + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise InputError(f"{name} is a damaged gzip file; get it again") from error
        _check_size(len(body), megabytes, name)
    return body


def _check_size(size: int, megabytes: float, name: str) -> None:
    if size > megabytes * 10**6:
        raise InputError(f"{name} is larger than the limit of {megabytes:g} MB; import it as smaller files")
