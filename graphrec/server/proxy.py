"""Makes a request that came through a reverse proxy look as it did to the browser."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from graphrec.errors import InputError
from graphrec.settings import Settings


class BehindProxy:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app = app
        try:
            self.base = urlsplit(settings.base_url)
            self._proxies = [ip_network(proxy, False) for proxy in settings.trusted_proxies.replace(",", " ").split()]
        except ValueError as error:
            raise InputError(f"Check the settings base_url and trusted_proxies: {error}.") from error
        if settings.base_url and not (self.base.scheme in ("http", "https") and self.base.hostname):
            raise InputError(f"The setting base_url must be like https://example.org/news, not {settings.base_url!r}.")
        self.prefix = self.base.path.rstrip("/")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self.base.scheme:
            environ["wsgi.url_scheme"] = self.base.scheme
            environ["SCRIPT_NAME"] = prefix = unquote(self.prefix, "latin-1")
            # Some proxies pass the prefix on, and others strip it.
            if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix) or "/"
        # Each proxy appends the address that it saw. Whatever lies before the last untrusted one is hearsay.
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        if not self._proxies:
            hops = hops[-1:]
        while hops and self._trusted(environ.get("REMOTE_ADDR", "")):
            environ["REMOTE_ADDR"] = hops.pop()
        return self._app(environ, start_response)

    def _trusted(self, address: str) -> bool:
        """Unless proxies are listed, any peer on this machine or a private network is taken for one."""
        try:
            peer = ip_address(address or "127.0.0.1")  # A Unix socket's peer has no address.
        except ValueError:
            return False
        return any(peer in network for network in self._proxies) if self._proxies else not peer.is_global
