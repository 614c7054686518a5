"""How a form is answered: with a notice, and a way back or the parts of the page that changed."""

import re
from typing import Any
from urllib.parse import quote, urlencode

from flask import g, make_response, redirect, render_template, request, session, url_for
from werkzeug import Response

from graphrec.errors import InputError

MAX_NOTICE = 400  # characters; notices wait in the session cookie, which ends at 4 kB
_PLACE = ("page", "after", "cursor")
_LOCAL = re.compile(r"/(?!/)[!-\[\]-~]*")  # Browsers read a backslash as a slash, and drop white space.


def here() -> str:
    """The page that the user is looking at: this one, or the one that sent this form. It is always on this site."""
    if request.method == "GET" and not in_place():
        query = quote(request.query_string, safe="%&=+")
        return local(quote(request.script_root + request.path) + (query and f"?{query}"))
    return local(request.values.get("next"))


def this_page(**changes: Any) -> str:
    """The start of this list, with some of its parameters changed."""
    given = {name: value for name, value in request.args.items() if name not in _PLACE} | changes
    query = urlencode({name: value for name, value in given.items() if value is not None}, safe=",")
    return url_for(request.endpoint or "") + (query and f"?{query}")


def local(address: str | None) -> str:
    home = url_for("reading.front")
    return address if address and _LOCAL.fullmatch(address) and address.startswith(home) else home


def in_place() -> bool:
    """Whether a script asks, which wants only the parts that changed."""
    return "X-In-Place" in request.headers


def notify(text: str, *, error: bool = False, undo: str | None = None) -> None:
    """Say something on the next page. A form sent to the address `undo` reverses what was done."""
    notice = {"text": text[:MAX_NOTICE], "error": error, "undo": undo}
    # A repeated act has its notice already: see `undo.undoable`.
    session["notice"] = (notice if error else g.setdefault("notice", notice)) | {"in_place": in_place()}


def back(fragment: str | None = None, anchor: str | None = None, **values: Any) -> Response:
    """Return to the sender's page, or give a script the named template of web/templates/fragments."""
    if fragment and in_place():
        return make_response(render_template(f"fragments/{fragment}.html", **values))
    return redirect(here() + (f"#{anchor}" if anchor else ""), 303)


def flag(name: str) -> bool:
    """Whether a parameter is given and not empty, as that of a ticked box is."""
    return bool(request.values.get(name))


def number(name: str, default: float | None = None) -> float:
    """A parameter as a number."""
    try:
        return default if default is not None and name not in request.values else float(request.values[name])
    except ValueError as error:
        raise InputError(f"Give a number for {name}, not {request.values[name][:60]!r}.") from error
