"""One reason's path, drawn. Any reader may open it, since it shows only what they may see."""

from flask import Blueprint, render_template, request

from graphrec.model import Reason, Step
from graphrec.server import drawing
from graphrec.server.parameters import flag
from graphrec.server.state import user

pages = Blueprint("reasons", __name__)

MAX_TEXT = 2000
MAX_STEPS = 30


@pages.get("/reason")
def show() -> str:
    """The address holds the reason, because ranking again might give others: they change with every click."""
    item, given = user().item(request.args["id"]), request.args
    steps = tuple(Step(uri, "") for uri in given.getlist("via")[:MAX_STEPS])
    reason = Reason("", -1 if flag("against") else 1, given.get("text", "")[:MAX_TEXT], steps)
    picture = drawing.in_words(drawing.picture(user().concepts.path(item.id, reason)))
    return render_template("explorer/reason.html", item=item, reason=reason, picture=picture)
