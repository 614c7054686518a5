"""How the Google Reader API names things, and what every call shares."""

import re

from apiflask import APIBlueprint
from flask import abort, request
from werkzeug import Response

from graphrec.accounts.sync_state import SyncState, number
from graphrec.server.outlets.access import admit
from graphrec.server.site import account, site
from graphrec.store.inbox import InboxFeed

ITEM = "tag:google.com,2005:reader/item/"
LABEL = "user/-/label/"
STATE = "user/-/state/com.google/"
EVERYTHING, READ, UNREAD, STARRED = (STATE + name for name in ("reading-list", "read", "kept-unread", "starred"))
TOP_STORIES, TOP_TITLE = "feed/1", "Top stories"


def guarded(name: str) -> APIBlueprint:
    calls = APIBlueprint(name, __name__, url_prefix="/reader/api/0", enable_openapi=False)
    calls.before_request(lambda: admit(secret(), "app"))
    calls.after_request(_flag_bad_token)
    return calls


def secret() -> str:
    """FreshRSS reads the header, and Miniflux reads a form's `T`, so apps send either."""
    return request.headers.get("Authorization", "").partition("GoogleLogin auth=")[2] or request.form.get("T", "")


def sync_state() -> SyncState:
    return SyncState(site().graph.engine, account().name)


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


def _flag_bad_token(response: Response) -> Response:
    if response.status_code == 401:
        response.headers["X-Reader-Google-Bad-Token"] = "true"
    return response
