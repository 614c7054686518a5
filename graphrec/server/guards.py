"""What every request must pass and every response carries. A page needs a login unless it says otherwise."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response

from graphrec.accounts import Account
from graphrec.errors import InputError
from graphrec.server import devices
from graphrec.server.replies import here
from graphrec.server.site import account, site

HEADERS = {
    # Audio is the one thing that may come from elsewhere, and it loads only when it is played.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; media-src http: https:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def install(app: Flask) -> None:
    protect(app)
    app.before_request(_require_login)


def protect(app: Flask) -> None:
    """What the pages and the outlets share."""
    app.before_request(_check_host)
    app.before_request(_check_database)
    app.after_request(_add_headers)
    dispatch = app.dispatch_request
    app.dispatch_request = lambda: site().availability.run(dispatch)  # type: ignore[method-assign]


def without_login[View: Callable[..., object]](view: View) -> View:
    vars(view)["without_login"] = True
    return view


def require_administrator() -> None:
    if not account().admin:
        abort(403, "Only an administrator can do this.")


def verified(name: str, password: str, complaint: str) -> Account:
    claimed = site().accounts.get(name.strip())
    mark = claimed and devices.known_to(claimed)
    attempt = (mark, mark) if mark else (devices.address(), name)  # A known browser's count against nothing else.
    site().throttle.admit(*attempt)
    if not (holder := site().accounts.verify(name, password)):
        raise InputError(complaint)
    site().throttle.reset(*attempt)
    return holder


def confirm_password() -> None:
    verified(account().name, request.form["current"], "That is not your current password. Try again.")


def begin_session(holder: Account) -> None:
    end_session()
    session.permanent = True
    session.update(name=holder.name, secret=site().sessions.begin(holder))
    devices.remember(holder)


def end_session() -> None:
    if "secret" in session:
        site().sessions.end(session["secret"])
    session.clear()


def _check_host() -> None:
    """Another site can point a name of its own at this server (DNS rebinding), but not a bare IP address."""
    with suppress(ValueError):
        host = urlsplit(f"//{request.host}").hostname or ""
        if host in site().hosts or ip_address(host):
            return
    abort(400, "graphrec does not answer to this host name. Set GRAPHREC_BASE_URL to the address that you use.")


def _check_database() -> None:
    if request.endpoint != "static":
        site().availability.check()  # A query would retry for ten seconds before it said that Neo4j is away.


def _require_login() -> Response | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if request.endpoint == "static" or hasattr(view, "without_login"):
        return None
    holder = site().sessions.verify(session["name"], session["secret"]) if "secret" in session else None
    if holder is None:
        return redirect(url_for("login.form", next=here()), 303)
    g.account = holder
    return None


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
