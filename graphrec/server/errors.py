"""Turns errors into pages and notices, or for the APIs into JSON with a one-line `message`."""

from apiflask import HTTPError
from flask import Flask, Response, g, jsonify, make_response, render_template, request, session
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from graphrec.accounts.throttle import ThrottledError
from graphrec.errors import DatabaseError, GraphrecError, NotFoundError, SetupError
from graphrec.public.text import TOO_DEEP, may_hold_login
from graphrec.server.responses import back, here, in_place, notify
from graphrec.server.state import graph

RETRY_SECONDS = 5
KEPT_FIELDS = ("name", "url", "section", "interest", "mute", "datalog", "alert")
ADDRESS_FIELDS = ("url", "interest", "mute")
TITLES = {400: "That did not work", 403: "Not allowed", 404: "Nothing here"}
ADVICE = {
    404: "There is no page at this address.",
    413: "That is more than the 5 MB that graphrec takes at once. Send a smaller file.",
    500: "graphrec made a mistake. The terminal that runs it has the details.",
}
STATUSES = {NotFoundError: 404, ThrottledError: 429, DatabaseError: 503, SetupError: 503, GraphrecError: 409}
EXPIRED = "This form has expired, or came from another site. Reload its page and try again."
# Titles and texts. Anyone may be shown these, so they name no path and no address.
AWAY = "The database is away", "Neo4j is not answering. Your data is safe, and graphrec carries on when it is back."
FULL = "The disk is full", "The disk is full. What was saved is safe, and graphrec carries on when there is room."


def answer_with_pages(app: Flask) -> None:
    app.register_error_handler(CSRFError, lambda _: _page(400, EXPIRED))

    @app.errorhandler(HTTPException)
    def http_failed(error: HTTPException) -> Response:
        return _page(error.code or 500, ADVICE.get(error.code or 500) or error.description or error.name)

    @app.errorhandler(GraphrecError)
    def refused(error: GraphrecError) -> Response:
        if request.method != "POST" or in_place():
            return _page(404 if isinstance(error, NotFoundError) else 400, str(error))
        notify(str(error), error=True)
        session["typed"] = {name: request.form[name][:500] for name in KEPT_FIELDS if _is_kept(name)}
        return back()

    @app.errorhandler(DatabaseError)
    def database_failed(error: DatabaseError) -> Response:
        if not (outage := _outage()):
            return _page(500, str(error))
        response = _page(503, outage[1], outage[0])
        response.headers.update({"Refresh": f"{RETRY_SECONDS}; url={here()}", "Retry-After": str(RETRY_SECONDS)})
        return response


def answer_with_json(app: Flask) -> None:
    app.register_error_handler(RecursionError, lambda _: _json(400, TOO_DEEP))

    @app.errorhandler(HTTPException)
    def http_failed(error: HTTPException) -> Response:
        status = error.code or 500
        headers = {name: value for name, value in error.get_headers() if name == "Allow"}
        if status == 401 and request.path.startswith("/api/v1/"):
            headers["WWW-Authenticate"] = "Bearer"
        return _json(status, (status != 404 and ADVICE.get(status)) or error.description or error.name, headers)

    @app.errorhandler(GraphrecError)
    def refused(error: GraphrecError) -> Response:
        if isinstance(error, DatabaseError) and (outage := _outage()):
            return _json(503, outage[1], {"Retry-After": str(RETRY_SECONDS)})
        return _json(next(status for kind, status in STATUSES.items() if isinstance(error, kind)), str(error))

    @app.errorhandler(HTTPError)
    def invalid(error: HTTPError) -> Response:
        faults = (f"{field}: {texts[0]}" for fields in error.detail.values() for field, texts in fields.items())
        return _json(error.status_code, f"{next(faults).removeprefix('_schema: ')}. See /api/v1/openapi.json.")


def _page(status: int, text: str, title: str | None = None) -> Response:
    g.pop("account", None)  # The usual frame asks the database, which may be what failed.
    if in_place():
        notify(text, error=True)
        return make_response(render_template("fragments/notice.html"), status)
    title = title or TITLES.get(status, "Something went wrong")
    return make_response(render_template("error.html", status=status, title=title, text=text), status)


def _json(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return make_response(jsonify(message=message), status, headers)


def _is_kept(field: str) -> bool:
    """The cookie is signed but not encrypted, so no password goes into it."""
    return field in request.form and not (field in ADDRESS_FIELDS and may_hold_login(request.form[field]))


def _outage() -> tuple[str, str] | None:
    """Why nothing works now, unless it was only this request's work that Neo4j refused."""
    if graph().health.disk_is_full():
        return FULL
    try:
        graph().health.check()
    except DatabaseError:
        return AWAY
    return None
