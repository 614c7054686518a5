"""Folders and feeds, as lists to work through."""

from datetime import UTC, datetime
from functools import partial
from typing import cast

from flask import Blueprint, Response, render_template, request, session

from graphrec.errors import NotFoundError
from graphrec.public.inbox import ORDERS, Order
from graphrec.server import paging
from graphrec.server.formatting import counted
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import days, flag
from graphrec.server.responses import back, go_to
from graphrec.server.state import user

pages = Blueprint("inbox", __name__, url_prefix="/inbox")


@pages.get("")
def show() -> str:
    user().visit()
    inbox, (feed, folder), order = user().inbox, _scope(), _order()
    listing = partial(inbox.items, feed, folder, order=order, unread=not flag("all"))
    page = paging.remembered(lambda: paging.timeline(listing, drawn=inbox.now().isoformat()))
    folders = inbox.folders()
    chosen = next((one for filed in folders for one in filed.feeds if one.url == feed), None)
    return render_template("inbox.html", page=page, folders=folders, feed=chosen, folder=folder, order=order)


@pages.get("/of")
def feed_of() -> Response:
    """The list of an item's feed."""
    if not (feed := user().inbox.feed_of(request.args["id"])):
        raise NotFoundError("That story is from none of your feeds.")
    return go_to(".show", feed=feed, all=1)


@pages.get("/counts")
def counts() -> str:
    return render_template("fragments/counts.html", folders=user().inbox.folders())


@pages.post("/read")
@undoable
def mark_all_read() -> Response:
    before = datetime.now(UTC) - days() if days() else None
    return _marked(user().inbox.mark_all_read(*_scope(), before=before, as_of=request.values.get("drawn")))


@pages.post("/read-page")
@undoable
def mark_page_read() -> Response:
    return _marked(user().inbox.mark_read(request.form.getlist("id")))


def _marked(marked: list[str]) -> Response:
    return back(f"Marked {counted(len(marked), 'story', 'stories')} as read.", offer(user().undo.marked_read(marked)))


def _order() -> Order:
    """This browser keeps to the last one that was chosen."""
    if (chosen := request.args.get("order")) in ORDERS:
        session["order"] = chosen
    return cast(Order, session.get("order", "date"))


def _scope() -> tuple[str | None, str | None]:
    return request.values.get("feed") or None, request.values.get("folder") or None
