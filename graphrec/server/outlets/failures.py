"""Turns errors into JSON with a one-line `message`."""

from apiflask import APIFlask, HTTPError
from flask import jsonify, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from graphrec.accounts.throttle import ThrottledError
from graphrec.errors import DatabaseError, GraphrecError, NotFoundError, SetupError
from graphrec.server.failures import ADVICE, RETRY_SECONDS, outage
from graphrec.sources.nesting import MAX_VALUES, TooDeepError

STATUSES = {NotFoundError: 404, ThrottledError: 429, DatabaseError: 503, SetupError: 503, GraphrecError: 409}


def install(app: APIFlask) -> None:
    app.register_error_handler(GraphrecError, _refused)
    app.register_error_handler(HTTPError, _misshapen)
    app.register_error_handler(HTTPException, _http_failed)
    app.register_error_handler(RecursionError, _too_deep)


def _reply(status: int, message: str) -> Response:
    response = jsonify(message=message)
    response.status_code = status
    if status == 401 and request.path.startswith("/api/"):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refused(error: GraphrecError) -> Response:
    if isinstance(error, DatabaseError) and (found := outage()):
        response = _reply(503, found.text)
        response.headers["Retry-After"] = str(RETRY_SECONDS)
        return response
    return _reply(next(status for kind, status in STATUSES.items() if isinstance(error, kind)), str(error))


def _too_deep(_: RecursionError) -> Response:
    return _reply(400, str(TooDeepError("The request", MAX_VALUES)))


def _misshapen(error: HTTPError) -> Response:
    faults = (f"{field}: {texts[0]}" for fields in error.detail.values() for field, texts in fields.items())
    return _reply(error.status_code, f"{next(faults).removeprefix('_schema: ')}. See /api/v1/openapi.json.")


def _http_failed(error: HTTPException) -> Response:
    status = error.code or 500
    response = _reply(status, (status != 404 and ADVICE.get(status)) or error.description or error.name)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response
