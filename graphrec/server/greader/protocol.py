"""How the Google Reader API logs in and names things."""

import re

from apiflask import APIBlueprint
from flask import Response, abort, jsonify, request

from graphrec.accounts.sync_state import SyncState, number
from graphrec.public.inbox import InboxFeed
from graphrec.server.auth import client_address, require_token
from graphrec.server.responses import external_url
from graphrec.server.state import account, graph, state

ITEM = "tag:google.com,2005:reader/item/"
LABEL = "user/-/label/"
STATE = "user/-/state/com.google/"
EVERYTHING, READ, UNREAD, STARRED = (STATE + name for name in ("reading-list", "read", "kept-unread", "starred"))
TOP_STORIES, TOP_TITLE = "feed/1", "Top stories"

login = APIBlueprint("greader_login", __name__, enable_openapi=False)
calls = APIBlueprint("greader", __name__, url_prefix="/reader/api/0", enable_openapi=False)
calls.before_request(lambda: require_token(secret(), "app"))


@calls.after_request
def _flag_bad_token(response: Response) -> Response:
    if response.status_code == 401:
        response.headers["X-Reader-Google-Bad-Token"] = "true"
    return response


@login.route("/accounts/ClientLogin", methods=["GET", "POST"])
def log_in() -> Response:
    """An app logs in with the user's name, and a token as the password."""
    name, password = (request.values.get(field, "").strip() for field in ("Email", "Passwd"))
    holder = state().tokens.verify(password, "app")
    if holder is None or holder.name.lower() != name.lower():
        # A token cannot be guessed, so a right one is never held back. A revoked one must lock no browser out.
        state().throttle.admit(f"app at {client_address()}", f"app of {name.lower()}")
        abort(401, f"Wrong name or password. An app's password is a token: make one at {external_url('/tokens')}.")
    keys = dict.fromkeys(("SID", "LSID", "Auth"), password)
    if request.values.get("output") == "json":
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
    """FreshRSS reads the header, and Miniflux reads a form's `T`, so apps send either."""
    return request.headers.get("Authorization", "").partition("GoogleLogin auth=")[2] or request.form.get("T", "")


def sync_state() -> SyncState:
    return SyncState(graph().engine, account().name)


def text(body: str = "OK") -> Response:
    return Response(body, mimetype="text/plain")


def feed_id(feed: InboxFeed | None) -> str:
    """Not its address, which NetNewsWire would send back unescaped."""
    return f"feed/{number(feed.url)}" if feed else TOP_STORIES


def stream(name: str) -> str:
    """A stream's name, with the dash that means "me" in place of any user's id."""
    return re.sub("^user/[^/]+/", "user/-/", name)


def streams(parameter: str) -> list[str]:
    return [stream(name) for name in request.values.getlist(parameter) if name]


def folder(label: str) -> str:
    if not stream(label).startswith(LABEL):
        abort(400, f"A folder is named like {LABEL}World, not {label[:60]!r}.")
    return stream(label).removeprefix(LABEL)


def whole_number(parameter: str, default: int = 0) -> int:
    given = request.values.get(parameter, "")
    if not re.fullmatch("[0-9]{0,20}", given):
        abort(400, f"Give a whole number for {parameter}, not {given[:60]!r}.")
    return int(given or 0) or default


def item_numbers() -> list[int]:
    """NetNewsWire sends hexadecimal after a prefix, Reeder 16 hexadecimal digits alone, and others decimal."""
    try:
        return [
            int(given.removeprefix(ITEM), 16 if given.startswith(ITEM) or len(given) == 16 else 10)
            for given in request.values.getlist("i")
        ]
    except ValueError:
        abort(400, "An item's id is not one that this server gave. Sync again.")
