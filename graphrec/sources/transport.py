"""What graphrec adds to its HTTP client: a check of each address as it is connected to, and one deadline."""

import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from threading import Timer
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx2

from graphrec.sources.addresses import UnreachableError, permitted_addresses

CONNECT_SECONDS = 10


class CheckedTransport(httpx2.BaseTransport):
    """Serves one download with its redirects. Past the deadline, closing it raises TimeoutError."""

    def __init__(self, may_be_private: Callable[[httpx2.URL], bool], seconds: float) -> None:
        self._may_be_private = may_be_private
        self._deadline = time.monotonic() + seconds
        self._sockets: list[socket.socket] = []
        # The client's timeouts hold for each read, so they never cut off a server that drips.
        self._timer = Timer(seconds, self._cut_off)
        self._timer.daemon = True
        self._timer.start()

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        host, private_too = url.raw_host.decode(), self._may_be_private(url)
        if proxy := _proxy_for(url):
            with suppress(UnreachableError):  # Behind a proxy, often only the proxy can look names up.
                permitted_addresses(host, private_too)
            return self._send(request, url, proxy)
        # The request goes to the very addresses that were checked, so a second DNS answer cannot divert it.
        *others, last = (url.copy_with(host=ip) for ip in permitted_addresses(host, private_too))
        for target in others:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._send(request, target)
        return self._send(request, last)

    def close(self) -> None:
        self._timer.cancel()
        for each in self._sockets:
            each.close()
        self._seconds_left()  # A body that has no stated length ends without an error when it is cut off.

    def _send(self, request: httpx2.Request, target: httpx2.URL, proxy: str | None = None) -> httpx2.Response:
        left = self._seconds_left()
        extensions = {
            "sni_hostname": request.url.raw_host.decode(),
            "timeout": httpx2.Timeout(left, connect=min(left, CONNECT_SECONDS)).as_dict(),
            "trace": self._keep_socket,
        }
        pinned = httpx2.Request(request.method, target, headers=request.headers, extensions=extensions)
        return _connections(proxy).handle_request(pinned)

    def _keep_socket(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith(".connect_tcp.complete"):
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())  # TLS takes the original.

    def _cut_off(self) -> None:
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _seconds_left(self) -> float:
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return seconds


def _proxy_for(url: httpx2.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _connections(proxy: str | None) -> httpx2.HTTPTransport:
    # None is kept open: hosts share IP addresses, and a certificate was checked for one host only.
    return httpx2.HTTPTransport(proxy=proxy, limits=httpx2.Limits(max_keepalive_connections=0))
