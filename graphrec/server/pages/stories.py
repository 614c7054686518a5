"""A story's page, and following, muting and splitting it. A story is named by the id of any of its items."""

from collections.abc import Callable

from flask import Blueprint, Response, render_template, request

from graphrec.server.pages.items import reading
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import flag
from graphrec.server.responses import back
from graphrec.server.state import user

pages = Blueprint("stories", __name__, url_prefix="/story")


@pages.get("")
def show() -> str:
    item = user().item(request.args["id"])
    return render_template("story.html", item=item, story=user().stories.get(item.id), neighbours=reading(item))


@pages.post("/follow")
@undoable
def follow() -> Response:
    if flag("on"):
        return back("You follow this story.", _changed(user().stories.follow), "notice")
    return back("You no longer follow this story.", _changed(user().stories.unfollow), "notice")


@pages.post("/mute")
@undoable
def mute() -> Response:
    undo = _changed(user().stories.mute if flag("on") else user().stories.unmute)
    muted = user().mutes.among(request.form.getlist("shown"))
    return back(f"{'Muted' if flag('on') else 'Unmuted'} this story.", undo, "muted", muted=muted)


@pages.post("/split")
@undoable
def split() -> Response:
    if flag("on"):
        return back("That report is now a story by itself.", _changed(user().stories.split))
    return back("It is back in its story.", _changed(user().stories.rejoin))


def _changed(change: Callable[[str], None]) -> str | None:
    """Make a change to the requested story, and return the address that undoes it."""
    before = user().undo.edges("FOLLOWS_STORY", "MUTES_STORY", "SPLIT")
    change(request.values["id"])
    return offer(before())
