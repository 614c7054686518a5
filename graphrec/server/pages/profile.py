"""Interests, the session's context, and how the user's lists are ranked and shown."""

from flask import Blueprint, Response, jsonify, render_template, request, session

from graphrec.server.pages.previews import front_page_with
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import flag, number
from graphrec.server.responses import back, go_to
from graphrec.server.state import user

pages = Blueprint("profile", __name__, url_prefix="/profile")

COMPLETIONS = 8
WEIGHT_STEP = 0.5  # for "more of this" and "less of this"


@pages.get("")
def show() -> str:
    return render_template("profile/interests.html", profile=user().profile(), stories=user().stories.followed())


@pages.get("/concepts")
def complete() -> Response:
    found = user().find_concepts(request.args.get("q", "")[:100], COMPLETIONS)
    return jsonify([{"uri": one.uri, "label": one.label, "note": one.description or one.kind} for one in found])


@pages.route("/preview", methods=["GET", "POST"])
def show_preview() -> str | Response:
    """The form that follows an interest can also send it here. One that is followed is shown as if it were removed."""
    if request.method == "POST":
        return go_to(".show_preview", interest=_interest(), weight=request.form.get("weight"))
    reach = user().concepts.preview(_interest())
    key = reach.concept.uri if reach.concept else reach.text
    stated = _stated().get(key)
    weight = number("weight", 1 if stated is None else stated)
    preview = front_page_with("unfollow" if weight == stated else "follow", key, weight)
    return render_template("profile/preview.html", reach=reach, preview=preview, key=key, weight=weight, stated=stated)


@pages.post("/follow")
@undoable
def follow() -> Response:
    return _follow(number("weight", 1))


@pages.post("/nudge")
@undoable
def adjust() -> Response:
    weight = _stated().get(_interest(), 0) + (WEIGHT_STEP if flag("more") else -WEIGHT_STEP)
    return _follow(min(max(weight, -1), 1))


@pages.post("/unfollow")
@undoable
def unfollow() -> Response:
    before = user().undo.edges("FOLLOWS")
    user().unfollow(_interest())
    return back("Interest removed.", offer(before()), fragment="notice")


@pages.get("/ranking")
def ranking() -> str:
    return render_template("profile/ranking.html", toggles=user().toggles(), variety=user().variety())


@pages.post("/signals")
def set_signals() -> Response:
    user().set_toggles(request.form.getlist("use"))
    return back("Your signals are saved.", fragment="notice")


@pages.post("/variety")
def set_variety() -> Response:
    user().set_variety(number("diversity"), number("exploration"))
    return back("Your variety is saved.", fragment="notice")


@pages.post("/pictures")
def set_pictures() -> Response:
    session["pictures"] = flag("on")
    return back(f"Pictures are {'on' if flag('on') else 'off'} in this browser.", fragment="notice")


@pages.post("/context/clear")
def clear_context() -> Response:
    user().clear_context()
    return back()


def _interest() -> str:
    return request.values.get("uri") or request.values["interest"]


def _stated() -> dict[str, float]:
    return {one.uri or one.label: one.weight for one in user().interests()}


def _follow(weight: float) -> Response:
    before, stated = user().undo.edges("FOLLOWS"), _stated()
    interest = user().follow(_interest(), weight)
    key, name = interest.uri or interest.label, interest.label if interest.uri else f"“{interest.label}”"
    if weight == 0:
        notice = f"Your ranking now ignores {name}."
    elif weight < stated.get(key, 0):
        notice = f"You will see less of {name}."
    else:
        notice = f"You {'follow' if weight > 0 else 'will see a little more of'} {name}."
    return back(notice, offer(before()), fragment="notice")
