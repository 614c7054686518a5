"""For you and its sections, the briefing, and the lists that go by time."""

from datetime import UTC, datetime

from flask import Blueprint, Response, render_template, request

from graphrec.server.options import ListOptions
from graphrec.server.paging import PAGE, requested_page
from graphrec.server.parameters import days
from graphrec.server.state import user

pages = Blueprint("reading", __name__)


@pages.get("/")
def front() -> str:
    user().visit()
    options = ListOptions.requested()
    page = requested_page(options.recommend)
    return render_template("front.html", options=options, page=page, sections=user().sections())


@pages.get("/briefing")
def briefing() -> str:
    user().visit()
    return render_template("briefing.html", briefing=user().briefing(datetime.now(UTC) - days() if days() else None))


@pages.post("/seen")
def seen() -> Response:
    """A script says which cards have been on the screen."""
    user().visit(request.form.getlist("id"))
    return Response(status=204)


@pages.get("/latest")
def latest() -> str:
    user().visit()
    page = user().inbox.items(unread=False, limit=PAGE, cursor=request.args.get("cursor"))
    return render_template("timeline.html", page=page, title="Latest", hint="Your feeds’ stories, the newest first.")


@pages.get("/saved")
def saved() -> str:
    inbox, tag, cursor = user().inbox, request.args.get("tag"), request.args.get("cursor")
    page = inbox.tagged(tag, PAGE, cursor) if tag else inbox.saved(PAGE, cursor)
    hint = "Save or tag a story, and it stays here."
    return render_template("timeline.html", page=page, title="Saved", hint=hint, kept=True, tags=inbox.tags(), tag=tag)


@pages.get("/history")
def history() -> str:
    page = user().inbox.history(PAGE, request.args.get("cursor"))
    return render_template("timeline.html", page=page, title="History", hint="What you open is listed here.", kept=True)
