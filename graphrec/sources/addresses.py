"""Which addresses may be connected to, shown and linked."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urljoin, urlsplit

from graphrec.errors import FetchError

_NAT64 = ip_network("64:ff9b::/96")  # RFC 6052: the last 32 bits are an IPv4 address
_CREDENTIALS = re.compile(r"^([^/]*//|(?=[^/@]*:))[^/?#]*@")  # The scheme may have been left out.
TRACKING = re.compile(r"(?<=[?&])(?:utm_\w+|fbclid|gclid)=[^&#]*&?")
_WEB_ADDRESS = re.compile(r"https?://[^/\s]", re.IGNORECASE)


class UnreachableError(FetchError):
    """The host did not answer, and may yet."""


def is_public(ip: str) -> bool:
    """Whether an IP address is on the open internet, and so not loopback, private, link-local or reserved."""
    address = ip_address(ip)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def permitted_addresses(host: str, private_too: bool) -> list[str]:
    """The host's IP addresses that may be connected to: at least one."""
    try:
        found = dict.fromkeys(str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError) as error:
        raise UnreachableError(f"Cannot find the host {host}; check the address and the network") from error
    if permitted := [ip for ip in found if private_too or is_public(ip)]:
        return permitted
    raise FetchError(f"{host} is a private or local address; only hosts that the operator allows are fetched there")


def is_private_host(host: str) -> bool:
    """Whether the host can be found, but only at addresses that are not public."""
    with suppress(UnreachableError):
        return not any(map(is_public, permitted_addresses(host, private_too=True)))
    return False


def host_of(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url.strip()).hostname or ""
    return ""


def shown_address(url: str) -> str:
    """An address for a message. A password with a stray "/" or "#" makes it invalid, and must still not be shown."""
    return re.sub(r"(?s)(^|//)(?:(?!//).)*@", r"\1", without_credentials(url[:2000]), count=1)[:200]


def may_hold_login(text: str) -> bool:
    """Whether a text could be an address with a login, even one that is not written correctly."""
    return bool(re.match(r"(?s)[^/?#@:]*(:.*)?@", text.split("://", 1)[-1]))


def without_credentials(url: str) -> str:
    """The address without its `user:password@`."""
    return _CREDENTIALS.sub(r"\1", url)


def without_tracking(link: str) -> str:
    """Without the parameters that only tell a publisher where a reader came from."""
    plain = TRACKING.sub("", link)
    return link if plain == link else re.sub(r"[?&](?=#|$)", "", plain)


def web_link(link: object, base: str = "") -> str | None:
    """The link made absolute, if that gives an http or https address: nothing else is safe to put in a page."""
    if not isinstance(link, str) or not (link := link.strip()):
        return None
    try:
        link = link if _WEB_ADDRESS.match(link) else urljoin(base, link)
    except ValueError:
        return None
    return link if _WEB_ADDRESS.match(link) and link.isprintable() else None
