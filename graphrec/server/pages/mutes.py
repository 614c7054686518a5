"""What the user has chosen not to see."""

from collections.abc import Sequence

from flask import Blueprint, Response, render_template, request

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.public.mutes import Period
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.paging import PAGE
from graphrec.server.parameters import days, number
from graphrec.server.responses import back
from graphrec.server.state import user

pages = Blueprint("mutes", __name__, url_prefix="/profile/mutes")


@pages.get("")
def show() -> str:
    mutes, chosen, wanted = user().mutes, request.args.get("hidden"), request.args.get("q", "").strip().casefold()
    page, every = int(checks.number(number("page", 1), "The page", 1, 100_000)), mutes.list()
    found = [mute for mute in every if wanted in mute.label.casefold()]
    counts = mutes.counts(among=found[(page - 1) * PAGE : page * PAGE])
    return render_template(
        "profile/mutes.html",
        counts=counts,
        total=len(every),
        is_long=len(every) > PAGE,
        page=page,
        more=len(found) > page * PAGE,
        chosen=chosen,
        hidden=next((mutes.hidden(mute) for mute in counts if mute.target == chosen), []),
    )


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
