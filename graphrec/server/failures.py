"""Turns errors into pages and notices."""

from typing import NamedTuple

from flask import Flask, g, make_response, render_template, request, session
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from graphrec.errors import DatabaseError, GraphrecError, NotFoundError
from graphrec.server.replies import back, here, in_place, notify
from graphrec.server.site import site
from graphrec.sources.addresses import may_hold_login

RETRY_SECONDS = 5
KEPT_FIELDS = ("name", "url", "section", "interest", "mute", "datalog")
ADDRESS_FIELDS = ("url", "interest", "mute")
TITLES = {400: "That did not work", 403: "Not allowed", 404: "Nothing here"}
ADVICE = {
    404: "There is no page at this address.",
    413: "That is more than the 5 MB that graphrec takes at once. Send a smaller file.",
    500: "graphrec made a mistake. The terminal that runs it has the details.",
}


class Outage(NamedTuple):
    title: str
    text: str


# Anyone may be shown these, so they name no path and no address.
AWAY = Outage(
    "The database is away", "Neo4j is not answering. Your data is safe, and graphrec carries on when it is back."
)
FULL = Outage(
    "The disk is full", "The disk is full. What was saved is safe, and graphrec carries on when there is room."
)


def install(app: Flask) -> None:
    app.register_error_handler(DatabaseError, _database_failed)
    app.register_error_handler(GraphrecError, _refused)
    app.register_error_handler(CSRFError, _expired)
    app.register_error_handler(HTTPException, _http_failed)


def _page(status: int, text: str, title: str | None = None) -> Response:
    g.pop("account", None)  # The usual frame asks the database, which may be what failed.
    if in_place():
        notify(text, error=True)
        return make_response(render_template("fragments/notice.html"), status)
    title = title or TITLES.get(status, "Something went wrong")
    return make_response(render_template("failure.html", status=status, title=title, text=text), status)


def _refused(error: GraphrecError) -> Response:
    if request.method != "POST" or in_place():
        return _page(404 if isinstance(error, NotFoundError) else 400, str(error))
    notify(str(error), error=True)
    session["typed"] = {name: request.form[name][:500] for name in KEPT_FIELDS if _is_kept(name)}
    return back()


def _is_kept(field: str) -> bool:
    """The cookie is signed but not encrypted, so no password goes into it."""
    return field in request.form and not (field in ADDRESS_FIELDS and may_hold_login(request.form[field]))


def _expired(_: Exception) -> Response:
    return _page(400, "This form has expired, or came from another site. Reload its page and try again.")


def _http_failed(error: HTTPException) -> Response:
    status = error.code or 500
    return _page(status, ADVICE.get(status) or error.description or error.name)


def outage() -> Outage | None:
    """Why nothing works now, unless it was only this request's work that Neo4j refused."""
    engine = site().graph.engine
    if engine.server and engine.server.lacks_room():
        return FULL
    try:
        site().availability.check()
    except DatabaseError:
        return AWAY
    return None


def _database_failed(error: DatabaseError) -> Response:
    if not (found := outage()):
        return _page(500, str(error))
    response = _page(503, found.text, found.title)
    response.headers.update({"Refresh": f"{RETRY_SECONDS}; url={here()}", "Retry-After": str(RETRY_SECONDS)})
    return response
