"""Holds a whole process to the rule about private addresses, since Apprise's plugins each connect in their own way."""

import socket
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import Any, Self

import requests
from requests.adapters import HTTPAdapter
from requests.utils import select_proxy

from graphrec.sources.addresses import host_of, is_public

MAX_ANSWER = 1_000_000  # bytes
PRIVATE = "It leads to a private or local address, which only the setting allowed_hosts can allow."


class Connections:
    """In a `with` block, only public addresses and the `allowed` hosts are connected to. In a `dry_run`, nothing is."""

    def __init__(self, allowed: Collection[str], *, dry_run: bool = False) -> None:
        self.hosts: list[str] = []  # those that were asked for
        self.problem = ""  # the latest, in words that hold nothing of the address
        self._allowed, self._dry_run = {host.lower().strip("[]") for host in allowed}, dry_run
        self._checked: set[str] = set()
        self._proxy: str | None = None
        self._getaddrinfo, self._send = socket.getaddrinfo, HTTPAdapter.send

    def __enter__(self) -> Self:
        socket.getaddrinfo = self._look_up
        HTTPAdapter.send = lambda adapter, request, **options: self._request(adapter, request, options)  # type: ignore
        sys.addaudithook(self._audit)  # It lasts as long as the process.
        return self

    def __exit__(self, *_: object) -> None:
        socket.getaddrinfo, HTTPAdapter.send = self._getaddrinfo, self._send  # type: ignore[method-assign]

    def allows(self, host: str) -> bool:
        """Whether this host may be private."""
        return host in self._allowed or host == self._proxy

    def _look_up(self, host: Any, port: Any, *args: Any, **options: Any) -> list[Any]:
        """Only checked addresses are handed out, so a second DNS answer cannot divert the connection."""
        self.hosts.append(host := str(host).lower())
        if self._dry_run:
            raise PermissionError
        found = self._getaddrinfo(host, port, *args, **options)
        if not (permitted := [entry for entry in found if self.allows(host) or is_public(str(entry[4][0]))]):
            self.problem = PRIVATE
            raise PermissionError
        self._checked.update(str(entry[4][0]) for entry in permitted)
        return permitted

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Stops a plugin that connects without looking its host up."""
        if event in ("socket.connect", "socket.sendto") and arguments[1][0] not in self._checked:
            raise PermissionError

    def _request(self, adapter: HTTPAdapter, request: Any, options: dict[str, Any]) -> requests.Response:
        """Makes each request, those of redirects too."""
        self.problem = ""
        if proxy := select_proxy(request.url, options.get("proxies")):
            with suppress(socket.gaierror):  # Behind a proxy, often only the proxy can look names up.
                self._look_up(host_of(request.url), None)
            self._proxy = host_of(proxy if "://" in proxy else f"//{proxy}")
        try:
            response = self._send(adapter, request, **options)
        except requests.exceptions.SSLError:
            self.problem = "No secure connection could be made. Check its certificate, and that it speaks HTTPS."
            raise
        finally:
            self._proxy = None
        response._content = response.raw.read(MAX_ANSWER, decode_content=True)  # An answer may never end.
        if not response.ok:
            passing = response.status_code == 429 or response.status_code >= 500
            advice = "The service may be busy or down" if passing else "Check the address and its login"
            self.problem = f"It answered with status {response.status_code}. {advice}."
        return response
