"""What the user has chosen not to see."""

from collections.abc import Sequence

from flask import Blueprint, Response, render_template, request

from graphrec.errors import NotFoundError
from graphrec.public.mutes import Period
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import days
from graphrec.server.responses import back
from graphrec.server.state import user

pages = Blueprint("mutes", __name__, url_prefix="/profile/mutes")


@pages.get("")
def show() -> str:
    mutes, chosen = user().mutes, request.args.get("hidden")
    hidden = mutes.hidden(chosen) if chosen in {mute.target for mute in mutes.list()} and chosen else []
    return render_template("profile/mutes.html", counts=mutes.counts(), chosen=chosen, hidden=hidden)


@pages.post("")
@undoable
def add() -> Response:
    return _mute(request.values.get("uri") or request.values["mute"], days() or request.values.get("until"))


@pages.post("/feed")
@undoable
def add_feed_of() -> Response:
    if not (url := user().inbox.feed_of(user().item(request.values["id"]).id)):
        raise NotFoundError("This story did not come from one of your feeds. Mute a concept or some words instead.")
    return _mute(url)


@pages.post("/remove")
@undoable
def remove() -> Response:
    mute = next((mute for mute in user().mutes.list() if mute.target == request.values["target"]), None)
    if mute is None:
        raise NotFoundError("That is not muted. Your profile lists what is.")
    notice = f"Switched off the rule: {mute.label}" if mute.kind == "rule" else f"Unmuted {mute.label}."
    return _changed(notice, user().steering.apply("unmute", mute.target))


def _mute(interest: str, until: Period = None) -> Response:
    before = user().undo.edges("MUTES")
    return _changed(f"Muted {user().mute(interest, until).label}.", before())


def _changed(notice: str, steps: Sequence[object]) -> Response:
    """A script says which stories it shows, and learns which of them to hide."""
    return back(notice, offer(steps), "muted", muted=user().mutes.among(request.form.getlist("shown")))
