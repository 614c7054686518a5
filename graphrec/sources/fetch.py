"""Downloads an address, within limits of size and time."""

import re
from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx2

from graphrec.errors import FetchError, InputError
from graphrec.sources.addresses import UnreachableError, shown_address
from graphrec.sources.documents import Document, check_size, unpacked
from graphrec.sources.transport import CheckedTransport


class Limits(NamedTuple):
    """How long a download may take in all, and how large it may be once unpacked."""

    seconds: float
    megabytes: float


PAGE_LIMITS = Limits(seconds=30, megabytes=32)
OPERATOR_LIMITS = Limits(seconds=60, megabytes=256)
MAX_REDIRECTS = 5
LONGEST_RETRY_AFTER = timedelta(days=7)

_HEADERS = {"User-Agent": "graphrec (self-hosted feed reader)"}
_HEADER_ENCODING = "latin-1"  # An ETag may hold any bytes, and must go back as it came.
# `//name:123/x@host` parses as a host and a port. A path such as `/@name` is common, and is let through.
_BROKEN_LOGIN = re.compile(r"[^/]*//[^/?#]*:\d*[/?#][^@]*(?<!/)@")


class StatusError(FetchError):
    """The server answered with an error. `retry_after` is its Retry-After header, as sent."""

    def __init__(self, url: str, status: int, retry_after: str | None = None, final_url: str = "") -> None:
        advice = {
            401: "it needs a login; write it as https://user:password@host/path",
            403: "it refuses access; check the address and its login",
            410: "it is gone for good; look for a new address",
            429: "it was asked too often; try again later",
        }.get(status, "try again later" if status >= 500 else "check the address")
        super().__init__(f"{url} answered with status {status}: {advice}")
        self.status = status
        self.retry_after = retry_after
        self.final_url = final_url or url  # the address that answered, after any redirects


def retry_time(header: str | None, now: datetime) -> datetime | None:
    """The time that a Retry-After header names. RFC 9110 allows seconds or a date."""
    with suppress(ValueError, OverflowError):
        if header and header.strip().isdigit():
            return now + timedelta(seconds=min(int(header), LONGEST_RETRY_AFTER.total_seconds()))
        moment = parsedate_to_datetime(header or "")
        return min(moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC), now + LONGEST_RETRY_AFTER)
    return None


def is_temporary(error: Exception) -> bool:
    """Whether asking again later may go better."""
    if isinstance(error, StatusError):
        return error.status == 429 or error.status >= 500
    return isinstance(error, UnreachableError)


def fetch_trusted(url: str) -> Document:
    """Download an operator's own address. The host that they typed may be private; no other may."""
    return fetch(url, allow_private=[web_address(url).host], limits=OPERATOR_LIMITS)


def fetch(
    url: str,
    *,
    allow_private: Collection[str] | bool = False,
    headers: Mapping[str, str] | None = None,
    limits: Limits = PAGE_LIMITS,
    login_of: str = "",
    on_redirect: Callable[[str], None] = lambda _: None,
) -> Document:
    """Download an address that may come from anyone. `headers` adds to the request: If-None-Match, say.

    The login in the address, or in `login_of` if that is given, is sent to its own site and to no other.
    `on_redirect` gets each address that a redirect leads to, and may raise to stop there.
    """
    address = web_address(url)
    first = web_address(login_of) if login_of else address
    address, moved_to, permanent = _anonymous(address), None, True
    name = str(address)
    transport = CheckedTransport(lambda to: allow_private is True or _listed(to, allow_private or ()), limits.seconds)
    try:
        # The client keeps cookies from one redirect to the next. It does not follow them, as it would read any body.
        with closing(transport):
            client = httpx2.Client(transport=transport, headers=_HEADERS, trust_env=False)
            for _ in range(MAX_REDIRECTS + 1):
                sent = httpx2.Headers({**(headers or {}), **_login(first, address)}, _HEADER_ENCODING)
                with client.stream("GET", address, headers=sent) as response:
                    if not response.next_request:
                        body = _body(response, limits.megabytes, name)
                        return Document(str(address), body, _headers(response), moved_to, response.status_code == 304)
                address = _anonymous(web_address(str(response.next_request.url)))
                on_redirect(str(address))
                permanent = permanent and response.status_code in (301, 308)
                moved_to = str(address) if permanent else moved_to
    except TimeoutError as error:
        raise UnreachableError(f"{name} did not finish within {limits.seconds:g} seconds; try again later") from error
    except InputError as error:
        raise FetchError(str(error)) from error
    except (httpx2.RemoteProtocolError, httpx2.DecodingError) as error:
        raise UnreachableError(f"{name} gave a broken answer; try again later, or check the address") from error
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        raise UnreachableError(f"Cannot fetch {name}: {str(error).rstrip('.')}; check the address") from error
    raise FetchError(f"{name} redirects more than {MAX_REDIRECTS} times; give its final address")


def web_address(url: str) -> httpx2.URL:
    if _BROKEN_LOGIN.match(url):
        advice = "write / ? # in a password as %2F %3F %23, and any other @ as %40"
        raise FetchError(f"{shown_address(url)!r} seems to come with a broken login; {advice}")
    with suppress(httpx2.InvalidURL, ValueError):
        address = httpx2.URL(url.strip())
        if address.scheme in ("http", "https") and address.host and (address.port or 0) < 2**16:
            return address
    raise FetchError(f"{shown_address(url)!r} is not a web address; give one such as https://example.org/feed.xml")


def _anonymous(address: httpx2.URL) -> httpx2.URL:
    return address.copy_with(userinfo=b"") if address.userinfo else address


def _login(first: httpx2.URL, then: httpx2.URL) -> dict[str, str]:
    """The header for a login that was given for one address, if it may be sent to the other."""
    if first.userinfo and (first.host, first.port) == (then.host, then.port) and then.scheme in (first.scheme, "https"):
        return {"Authorization": "Basic " + b64encode(f"{first.username}:{first.password}".encode()).decode()}
    return {}


def _listed(address: httpx2.URL, hosts: Collection[str]) -> bool:
    return not {address.host, address.raw_host.decode()}.isdisjoint(host.lower().strip("[]") for host in hosts)


def _headers(response: httpx2.Response) -> dict[str, str]:
    """Of a header that is repeated, the last counts. Cache-Control is a list, and may come in parts."""
    headers = httpx2.Headers(response.headers.raw, _HEADER_ENCODING)
    return {name: headers[name] if name == "cache-control" else value for name, value in headers.multi_items()}


def _body(response: httpx2.Response, megabytes: float, name: str) -> bytes:
    if response.status_code == 304:
        return b""
    if not response.is_success:
        raise StatusError(name, response.status_code, response.headers.get("retry-after"), str(response.url))
    check_size(int(response.headers.get("content-length", 0)), megabytes, name)
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        check_size(len(body), megabytes, name)
    return unpacked(bytes(body), megabytes, name)
