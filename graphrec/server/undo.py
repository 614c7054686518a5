"""Offers to take an act back. What it replaced is kept in the graph, so any web worker can restore it."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, redirect, request, url_for
from werkzeug import Response

from graphrec.errors import NotFoundError
from graphrec.server.replies import back, notify
from graphrec.server.site import account, site
from graphrec.store import keepsakes
from graphrec.store.database import Database
from graphrec.store.revisions import current_revisions
from graphrec.store.rows import digest
from graphrec.store.undo import EdgeSnapshot, Step

REPEAT_SECONDS = 10


def database() -> Database:
    return site().graph.engine.database


def snapshot(*types: str, item: str | None = None) -> EdgeSnapshot:
    return EdgeSnapshot(database(), account().name, *types, item=item)


def offer(steps: list[Step], item: str | None = None) -> str | None:
    """The address that runs these steps, for this user alone. A script then draws the marks of `item` again."""
    return offer_at("undo.restore", [steps, item]) if steps else None


def offer_at(endpoint: str, replaced: object) -> str:
    """An address of a view that gets `replaced` from `offered`, for an act that no queries can take back."""
    address = url_for(endpoint, token=secrets.token_urlsafe(9))
    keepsakes.keep(database(), account().name, address, replaced)
    return address


def offered() -> Any:
    address = url_for(request.endpoint or "", token=request.values["token"])
    if not (replaced := keepsakes.find(database(), account().name, address)):
        raise NotFoundError("It is too late to undo that: an undo lasts for an hour. Change it back by hand.")
    return replaced


def undoable(view: Callable[[], Response]) -> Callable[[], Response]:
    """For a view that offers an undo. A form that is sent twice, as by a double click, keeps its first notice.

    The second would find nothing left to do, or offer to go back to what the first had made.
    """

    @wraps(view)
    def in_turn() -> Response:
        name = account().name
        with site().graph.engine.leases.hold(f"acts of {digest(name)}"):
            last = keepsakes.find(database(), name, "last act")
            if repeated := last and last["signature"] == _signature():
                g.notice = last["notice"]
            try:
                response = view()
            except NotFoundError:
                if not repeated:
                    raise
                notify(**last["notice"])
                return redirect(last["location"], 303) if last["location"] else back("notice")
            if "notice" in g:
                act = {"signature": _signature(), "notice": g.notice, "location": response.location}
                keepsakes.keep(database(), name, "last act", act, REPEAT_SECONDS)
            return response

    return in_turn


def _signature() -> str:
    """The same for two requests if they ask the same, and nothing was changed between them."""
    fields = sorted(field for field in request.values.items(multi=True) if field[0] != "csrf_token")
    revisions = current_revisions(database(), account().name)
    return digest(request.path, fields, revisions.user, revisions.ontology)
