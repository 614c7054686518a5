"""Where every Undo leads."""

from flask import Blueprint, request
from werkzeug import Response

from graphrec.model import Item
from graphrec.server.replies import back, notify
from graphrec.server.site import account, user
from graphrec.server.undo import database, offered
from graphrec.server.wording import anchor
from graphrec.store import undo

pages = Blueprint("undo", __name__)


@pages.post("/undo")
def restore() -> Response:
    steps, item = offered()
    if undo.apply(database(), account().name, steps):
        notify("Undone.")
    else:
        notify("Not all of that could be undone: the story, feed or concept has been deleted since.", error=True)
    if item is not None:
        return back("marked", anchor(item), item=Item(item))
    return back("muted", muted=user().mutes.among(request.form.getlist("shown")))
