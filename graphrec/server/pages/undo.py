"""Offers to take a change back. What it replaced is kept in the graph, so any web worker can restore it."""

import secrets
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from flask import Blueprint, Response, g, request, url_for

from graphrec.errors import NotFoundError
from graphrec.model import Item
from graphrec.server.formatting import anchor
from graphrec.server.responses import back, notify, see_other
from graphrec.server.state import account, graph, state, user

pages = Blueprint("undo", __name__)

REPEAT_SECONDS = 10


@pages.post("/undo")
def restore() -> Response:
    steps, item = offered()
    if user().undo.apply(steps):
        notify("Undone.")
    else:
        notify("Not all of that could be undone: the story, feed or concept has been deleted since.", error=True)
    if item is not None:
        return back(fragment="actions", anchor=anchor(item), item=Item(item))
    return back(fragment="muted", muted=user().mutes.among(request.form.getlist("shown")))


def offer(steps: Sequence[object], item: str | None = None) -> str | None:
    """The address that runs these steps, for this user alone. A script then draws the buttons of `item` again."""
    return offer_at("undo.restore", [steps, item]) if steps else None


def offer_at(endpoint: str, replaced: object) -> str:
    """An address of a view that gets `replaced` from `offered`, for a change that no queries can take back."""
    address = url_for(endpoint, token=secrets.token_urlsafe(9))
    user().transients.set(address, replaced)
    return address


def offered() -> Any:
    if not (replaced := user().transients.get(url_for(request.endpoint or "", token=request.values["token"]))):
        raise NotFoundError("It is too late to undo that: an undo lasts for an hour. Change it back by hand.")
    return replaced


def undoable(view: Callable[[], Response]) -> Callable[[], Response]:
    """For a view that offers an undo. A form that is sent twice, as by a double click, keeps its first notice.

    The second would find nothing left to do, or offer to go back to what the first had made.
    """

    @wraps(view)
    def locked() -> Response:
        with graph().lock(f"changes by {account().name}"):
            last = user().transients.get("last change")
            if repeated := last and last["signature"] == _signature():
                g.notice = last["notice"]
            try:
                response = view()
            except NotFoundError:
                if not repeated:
                    raise
                notify(**last["notice"])
                return see_other(last["location"]) if last["location"] else back(fragment="notice")
            if "notice" in g:
                change = {"signature": _signature(), "notice": g.notice, "location": response.location}
                user().transients.set("last change", change, REPEAT_SECONDS)
            return response

    return locked


def _signature() -> str:
    """The same for two requests if they ask the same, and nothing was changed between them."""
    fields = sorted(field for field in request.values.items(multi=True) if field[0] != "csrf_token")
    return state().signature("change", request.path, ascii(fields), user().undo.revision())
