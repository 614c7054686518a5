"""What every request must pass, and every response carries."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from graphrec.public.articles import FRAME_SOURCES
from graphrec.server.state import graph, state

HEADERS = {
    "Cache-Control": "no-store",
    # Only audio, video and embeds may come from elsewhere, and they load only when they are clicked.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    f"frame-src {FRAME_SOURCES}; manifest-src 'self'; "
    "connect-src 'self'; media-src http: https:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def install(app: Flask) -> None:
    app.url_map.merge_slashes = False
    app.before_request(_check_host)
    app.before_request(_check_database)
    app.after_request(_add_headers)
    dispatch = app.dispatch_request
    app.dispatch_request = lambda: graph().health.run(dispatch)  # type: ignore[method-assign]


def _check_host() -> None:
    """Another site can point a name of its own at this server (DNS rebinding), but not a bare IP address."""
    with suppress(ValueError):
        host = urlsplit(f"//{request.host}").hostname or ""
        if host in state().hosts or ip_address(host):
            return
    abort(400, "graphrec does not answer to this host name. Set GRAPHREC_BASE_URL to the address that you use.")


def _check_database() -> None:
    if request.endpoint not in ("static", "pictures.show"):
        graph().health.check()  # A query would retry for ten seconds before it said that Neo4j is away.


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
