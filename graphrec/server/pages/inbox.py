"""Folders and feeds, as lists to work through."""

from datetime import UTC, datetime

from flask import Blueprint, Response, render_template, request

from graphrec.server.formatting import counted
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.paging import PAGE
from graphrec.server.parameters import days, flag
from graphrec.server.responses import back
from graphrec.server.state import user

pages = Blueprint("inbox", __name__, url_prefix="/inbox")


@pages.get("")
def show() -> str:
    user().visit()
    inbox, (feed, folder), ranked = user().inbox, _scope(), request.args.get("order") == "rank"
    cursor, drawn = request.args.get("cursor"), user().inbox.now().isoformat()
    page = inbox.items(
        feed, folder, order="rank" if ranked else "date", unread=not flag("all"), limit=PAGE, cursor=cursor
    )
    folders = inbox.folders()
    chosen = next((one for filed in folders for one in filed.feeds if one.url == feed), None)
    return render_template(
        "inbox.html", page=page, folders=folders, feed=chosen, folder=folder, ranked=ranked, drawn=drawn
    )


@pages.get("/counts")
def counts() -> str:
    return render_template("fragments/counts.html", folders=user().inbox.folders())


@pages.post("/read")
@undoable
def mark_all_read() -> Response:
    before = datetime.now(UTC) - days() if days() else None
    marked = user().inbox.mark_all_read(*_scope(), before=before, as_of=request.values.get("drawn"))
    return back(f"Marked {counted(len(marked), 'story', 'stories')} as read.", offer(user().undo.marked_read(marked)))


def _scope() -> tuple[str | None, str | None]:
    return request.values.get("feed") or None, request.values.get("folder") or None
