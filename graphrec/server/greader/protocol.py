"""How the Google Reader API logs in, and how it takes parameters."""

import re

from apiflask import APIBlueprint
from flask import Response, abort, g, jsonify, request

from graphrec.accounts.sync_state import SyncState, number
from graphrec.server.auth import client_address, require_token
from graphrec.server.responses import external_url
from graphrec.server.state import account, graph, state

ITEM = "tag:google.com,2005:reader/item/"
GET_OR_POST = ["GET", "POST"]
SECONDS_END = 10**11  # A time from here on is in a finer unit.

api = APIBlueprint("greader", __name__, enable_openapi=False)
reader = APIBlueprint("reader", __name__, url_prefix="/reader", enable_openapi=False)
calls = APIBlueprint("calls", __name__, url_prefix="/api/0", enable_openapi=False)
api.register_blueprint(reader)
reader.register_blueprint(calls)


@reader.before_request
def _admit() -> None:
    request.max_form_memory_size = request.max_content_length  # Capy Reader asks for 10,000 entries at once.
    request.get_data()  # An uploaded list must outlast the reading of `T`, even if it is called a form.
    require_token(secret(), "app")


@reader.after_request
def _flag_bad_token(response: Response) -> Response:
    if response.status_code == 401:
        response.headers.update(dict.fromkeys(("X-Reader-Google-Bad-Token", "Google-Bad-Token"), "true"))
    return response


@api.route("/accounts/ClientLogin", methods=GET_OR_POST)
def log_in() -> Response:
    """An app logs in with the user's name, and a token as the password."""
    name, password = parameter("Email", "").strip().lower(), parameter("Passwd", "").strip()
    holder = state().tokens.verify(password, "app")
    if holder is None or holder.name.lower() != name:
        # A token cannot be guessed, so a right one is never held back. A revoked one must lock no browser out.
        state().throttle.admit(f"app at {client_address()}", f"app of {name}")
        abort(401, f"Wrong name or password. An app's password is a token: make one at {external_url('/tokens')}.")
    keys = dict.fromkeys(("SID", "LSID", "Auth"), password)
    if parameter("output", "") == "json":
        return jsonify(keys)
    return text("".join(f"{key}={value}\n" for key, value in keys.items()))


@calls.get("/token")
def edit_token() -> Response:
    return text(secret())


@calls.get("/user-info")
def user_info() -> dict[str, str]:
    name = account().name
    return {"userId": str(number(name)), "userProfileId": str(number(name)), "userName": name, "userEmail": name}


def secret() -> str:
    """FreshRSS reads the header, and Miniflux reads the `T` of a POST, so apps send either."""
    given = request.headers.get("Authorization", "").partition("GoogleLogin auth=")[2]
    return given or (parameter("T", "") if request.method == "POST" else "")


def sync_state() -> SyncState:
    if "sync_state" not in g:
        g.sync_state = SyncState(graph().engine, account().name)
    found: SyncState = g.sync_state
    return found


def text(body: str = "OK") -> Response:
    return Response(body, mimetype="text/plain")


def parameters(name: str) -> list[str]:
    """The form wins: Read You repeats a feed's address in the query, unescaped."""
    return request.form.getlist(name) or request.args.getlist(name)


def parameter(name: str, default: str | None = None) -> str:
    if (given := next(iter(parameters(name)), default)) is None:
        abort(400, f"This call needs the parameter {name}.")
    return given


def whole_number(name: str, default: int = 0) -> int:
    given = parameter(name, "")
    if not re.fullmatch("[0-9]{0,20}", given):
        abort(400, f"Give a whole number for {name}, not {given[:60]!r}.")
    return int(given or 0) or default


def milliseconds(name: str, *, end: bool = False) -> int:
    """A time that is given in seconds or any finer unit, or else 0. The `end` of a period includes all of a second."""
    given = whole_number(name)
    if 0 < given < SECONDS_END:
        return given * 1000 + 999 * end
    while given >= SECONDS_END * 1000:
        given //= 1000
    return given


def item_numbers() -> list[int]:
    """NetNewsWire sends hexadecimal after a prefix, Reeder 16 hexadecimal digits alone, and others decimal."""
    try:
        return [
            int(given.removeprefix(ITEM), 16 if given.startswith(ITEM) or len(given) == 16 else 10)
            for given in parameters("i")
        ]
    except ValueError:
        abort(400, "An item's id is not one that this server gave. Sync again.")
