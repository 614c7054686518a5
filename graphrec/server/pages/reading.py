"""For you and its sections, the briefing, and the lists that go by time."""

from datetime import UTC, datetime
from functools import partial

from flask import Blueprint, Response, render_template, request

from graphrec import folders
from graphrec.server import paging
from graphrec.server.options import ListOptions
from graphrec.server.parameters import days
from graphrec.server.state import user

pages = Blueprint("reading", __name__)


@pages.get("/")
def front() -> str:
    user().visit()
    options = ListOptions.requested()
    page = paging.remembered(lambda: paging.ranked(options.recommend))
    return render_template("front.html", options=options, page=page, sections=_section_rows(options.section))


@pages.get("/briefing")
def briefing() -> str:
    user().visit()
    return render_template("briefing.html", page=paging.remembered(_briefing))


@pages.post("/seen")
def seen() -> Response:
    """A script says which cards have been on the screen."""
    user().visit(request.form.getlist("id"))
    return Response(status=204)


@pages.get("/latest")
def latest() -> str:
    user().visit()
    page = paging.remembered(lambda: paging.timeline(partial(user().inbox.items, unread=False)))
    return render_template("timeline.html", page=page, title="Latest", hint="Your feeds’ stories, the newest first.")


@pages.get("/saved")
def saved() -> str:
    inbox, tag = user().inbox, request.args.get("tag")
    page = paging.remembered(
        lambda: paging.timeline(partial(inbox.tagged, tag) if tag else inbox.saved), with_muted=True
    )
    hint = "Save or tag a story, and it stays here."
    return render_template("timeline.html", page=page, title="Saved", hint=hint, kept=True, tags=inbox.tags(), tag=tag)


@pages.get("/history")
def history() -> str:
    page = paging.remembered(lambda: paging.timeline(user().inbox.history), with_muted=True)
    return render_template("timeline.html", page=page, title="History", hint="What you open is listed here.", kept=True)


def _briefing() -> paging.Page:
    parts = user().briefing(datetime.now(UTC) - days() if days() else None).parts
    headings = tuple((part.title, [hit.item.id for hit in part.hits]) for part in parts)
    return paging.Page([hit for part in parts for hit in part.hits], parts=headings)


def _section_rows(chosen: str | None) -> list[list[tuple[str, str, bool]]]:
    """A row for each level on the way to the chosen section. An entry is a path, a label, and whether it is lit."""
    sections, way = user().sections(), folders.lineage(chosen)
    rows = [
        [(one, one, one in way) for one in sections if folders.parent(one) not in sections],
        *([(one, folders.label(one), one in way) for one in sections if folders.parent(one) == step] for step in way),
    ]
    return [row for row in rows if row]
