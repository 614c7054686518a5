"""Folders and feeds, as lists to work through."""

from datetime import UTC, datetime, timedelta

from flask import Blueprint, render_template, request
from werkzeug import Response

from graphrec import checks
from graphrec.server.paging import PAGE
from graphrec.server.replies import back, flag, notify, number
from graphrec.server.site import user
from graphrec.server.undo import database, offer, undoable
from graphrec.server.wording import counted
from graphrec.store.inbox import now
from graphrec.store.undo import marking_unread

pages = Blueprint("inbox", __name__, url_prefix="/inbox")


@pages.get("")
def show() -> str:
    inbox, (feed, folder), ranked = user().inbox, _scope(), request.args.get("order") == "rank"
    cursor, drawn = request.args.get("cursor"), now(database()).isoformat()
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
    days = checks.number(number("days", 0), "The number of days", 0, 36_500)
    before = datetime.now(UTC) - timedelta(days) if days else None
    marked = user().inbox.mark_all_read(*_scope(), before=before, as_of=request.values.get("drawn"))
    notify(f"Marked {counted(len(marked), 'story', 'stories')} as read.", undo=offer(marking_unread(marked)))
    return back()


def _scope() -> tuple[str | None, str | None]:
    return request.values.get("feed") or None, request.values.get("folder") or None
