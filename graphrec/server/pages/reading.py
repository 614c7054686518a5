"""For you and its sections, and the lists that go by time."""

from flask import Blueprint, render_template, request

from graphrec.server.options import ListOptions
from graphrec.server.paging import PAGE, requested_page
from graphrec.server.state import user

pages = Blueprint("reading", __name__)


@pages.get("/")
def front() -> str:
    options = ListOptions.requested()
    page = requested_page(options.recommend)
    return render_template("front.html", options=options, page=page, sections=user().sections())


@pages.get("/latest")
def latest() -> str:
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
