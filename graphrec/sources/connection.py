"""One HTTP request on a connection of its own, within a deadline."""

import io
import socket
import ssl
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPResponse
from typing import TYPE_CHECKING, cast

import httpx

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CONNECT_SECONDS = 10


class _Line(io.RawIOBase):
    """A socket whose reads share one deadline. With a timeout for each, a server that drips is never cut off."""

    def __init__(self, line: socket.socket, deadline: float) -> None:
        self._line, self._deadline = line, deadline

    def makefile(self, _mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        self._line.settimeout(_left(self._deadline))
        return self._line.recv_into(buffer)


@contextmanager
def get(address: httpx.URL, ips: Sequence[str], headers: Mapping[str, str], deadline: float) -> Iterator[HTTPResponse]:
    """The request goes to the very IP addresses that were checked, so a second DNS answer cannot divert it.

    It is made by http.client, which takes a quarter of httpx's time.
    """
    host, secure = address.raw_host.decode(), address.scheme == "https"
    with ExitStack() as stack:
        line = stack.enter_context(_connected(ips, address.port or (443 if secure else 80), deadline))
        line.settimeout(_left(deadline))
        if secure:
            line = stack.enter_context(_tls().wrap_socket(line, server_hostname=host))
        connection = HTTPConnection(host, 0)
        connection.sock = line
        connection.request("GET", address.raw_path.decode(), headers={**headers, "Host": address.netloc.decode()})
        response = HTTPResponse(cast(socket.socket, _Line(line, deadline)))
        response.begin()
        while response.status < 200:  # Of the answers that come ahead of the real one, http.client skips only 100.
            vars(response)["headers"] = None
            response.begin()
        yield response


def _connected(ips: Sequence[str], port: int, deadline: float) -> socket.socket:
    for ip in ips[:-1]:
        with suppress(OSError):
            return _connected([ip], port, deadline)
    return socket.create_connection((ips[-1], port), min(_left(deadline), CONNECT_SECONDS))


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
