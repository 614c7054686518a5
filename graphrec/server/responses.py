"""Addresses on this site, and how a form is answered: with a notice, and a redirect or the parts that changed."""

import re
from typing import Any
from urllib.parse import quote, urlencode

from flask import Response, g, make_response, redirect, render_template, request, session, url_for

from graphrec.server.state import graph

MAX_NOTICE = 400  # characters; notices wait in the session cookie, which ends at 4 kB
_PAGING = ("page", "after", "cursor", "back", "open")
_RETURNING = re.compile(r"(?:^|&)back=.*")  # It ends the address of a list that is shown again.
_LOCAL = re.compile(r"/(?!/)[!-\[\]-~]*")  # Browsers read a backslash as a slash, and drop white space.


def here() -> str:
    """The page that the user is looking at: this one, or the one that sent this form. It is always on this site."""
    if request.method == "GET" and not in_place():
        query = _RETURNING.sub("", quote(request.query_string, safe="%&=+"))
        return local(quote(request.script_root + request.path) + (query and f"?{query}"))
    return local(request.values.get("next"))


def this_page(**changes: Any) -> str:
    """The start of this list, with some of its parameters changed."""
    given = {name: value for name, value in request.args.items() if name not in _PAGING} | changes
    query = urlencode({name: value for name, value in given.items() if value is not None}, safe=",")
    return url_for(request.endpoint or "") + (query and f"?{query}")


def local(address: str | None) -> str:
    home = url_for("reading.front")
    return address if address and _LOCAL.fullmatch(address) and address.startswith(home) else home


def in_place() -> bool:
    """Whether a script asks, which wants only the parts that changed."""
    return "X-In-Place" in request.headers


def external_url(path: str, /, **query: str) -> str:
    """A whole address on this site. Behind a proxy, the Host header may be the proxy's own idea of us."""
    root = graph().settings.base_url or request.url_root
    return root.rstrip("/") + path + (f"?{urlencode(query)}" if query else "")


def notify(text: str, *, error: bool = False, undo: str | None = None) -> None:
    """Say something on the next page. A form sent to the address `undo` reverses what was done."""
    if text:
        notice = {"text": text[:MAX_NOTICE], "error": error, "undo": undo}
        # A form that was sent twice has its notice already: see `undo.undoable`.
        session["notice"] = (notice if error else g.setdefault("notice", notice)) | {"in_place": in_place()}


def back(notice: str = "", undo: str | None = None, fragment: str = "", anchor: str = "", **values: Any) -> Response:
    """Return to the sender's page, or give a script the named template of web/templates/fragments."""
    notify(notice, undo=undo)
    if fragment and in_place():
        return make_response(render_template(f"fragments/{fragment}.html", **values))
    return see_other(here() + (anchor and f"#{anchor}"))


def go_to(endpoint: str, notice: str = "", undo: str | None = None, /, **values: Any) -> Response:
    notify(notice, undo=undo)
    return see_other(url_for(endpoint, **values))


def see_other(url: str) -> Response:
    return make_response(redirect(url, 303))


def download(body: str | bytes, name: str, mimetype: str) -> Response:
    return Response(body, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})
