"""Reading one item, and rating, saving or tagging it. Ids go in parameters, since they may hold any character."""

from collections.abc import Sequence

from flask import Blueprint, Response, g, make_response, render_template, request, session

from graphrec.model import Item
from graphrec.server import paging
from graphrec.server.auth import require_administrator
from graphrec.server.formatting import anchor
from graphrec.server.options import ListOptions
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.paging import PAGE
from graphrec.server.parameters import flag, number
from graphrec.server.responses import back, go_to, in_place
from graphrec.server.state import graph, user

pages = Blueprint("items", __name__, url_prefix="/item")


@pages.get("")
def show() -> str:
    return render_template("item.html", item=(item := _item()), neighbours=reading(item))


def reading(item: Item) -> paging.Neighbours | None:
    """Mark a story as read because its page is shown, which teaches nothing, and find its place in its list.

    A prefetch marks nothing. Nor does the return from a form, which may just have marked the story as unread.
    """
    if request.method == "GET" and "Sec-Purpose" not in request.headers and "notice" not in session:
        g.just_read = user().inbox.mark_read([item.id])
    return paging.neighbours(item.id, anchor(item.id))


@pages.get("/why")
def why() -> str:
    if "unread" in request.args:  # Showing the page that led here marked it as read, and that is not the answer.
        user().inbox.mark_unread([request.args["id"]])
    user().visit()  # as the front page will
    asked = ListOptions.requested()
    standing = user().why(request.args["id"], asked.query or None, asked.section, asked.use, weights=asked.weights)
    remedy = None if asked.query else user().steering.remedy(request.args["id"], limit=PAGE, section=asked.section)
    return render_template("why.html", standing=standing, query=asked.query, section=asked.section, remedy=remedy)


@pages.post("/open")
def open_item() -> Response:
    item = _item()
    user().inbox.open(item.id, above=request.form.getlist("above"))
    if in_place():
        return back(fragment="opened", item=item)
    return go_to(".show", id=item.id, **{"from": request.args.get("from")})


@pages.post("/full-text")
def full_text() -> Response:
    item = user().feeds.full_text(_item())
    return back(fragment="opened", item=item) if in_place() else make_response(render_template("item.html", item=item))


@pages.post("/rate")
@undoable
def rate() -> Response:
    """An empty rating withdraws the one before."""
    item = _item()
    before = user().undo.edges("RATED", item=item.id)
    if flag("rating"):
        user().rate(item.id, given := number("rating"))
        notice = {10.0: "Liked.", 1.0: "Disliked."}.get(given, f"Rated {given:g} out of 10.")
        notice += f" {user().steering.learned(item.id).text}"
    else:
        user().unrate(item.id)
        notice = "Rating withdrawn, with all that it taught."
    return _changed(item, notice, before())


@pages.post("/save")
@undoable
def save() -> Response:
    item, inbox, on = _item(), user().inbox, flag("on")
    before = user().undo.edges("SAVED", item=item.id)
    (inbox.save if on else inbox.unsave)(item.id)
    notice = "Saved." if on else "No longer saved."
    if on and not inbox.states([item.id], concepts=0)[item.id].rating:  # A rating overrules it.
        notice += f" {user().steering.learned(item.id).text}"
    return _changed(item, notice, before())


@pages.post("/read")
@undoable
def mark_read() -> Response:
    item, inbox, on = _item(), user().inbox, flag("on")
    before = user().undo.edges("READ", item=item.id)
    (inbox.mark_read if on else inbox.mark_unread)([item.id])
    return _changed(item, f"Marked as {'read' if on else 'unread'}.", before())


@pages.post("/tag")
@undoable
def tag() -> Response:
    item, inbox, on, name = _item(), user().inbox, flag("on"), request.values["tag"]
    before = user().undo.edges("TAGGED", item=item.id)
    (inbox.tag if on else inbox.untag)(item.id, name)
    return _changed(item, f"Tagged “{name}”." if on else f"Tag “{name}” removed.", before())


@pages.post("/correct")
@undoable
def correct() -> Response:
    """It goes to each report that the user may see, or the next one would bring the mistake back."""
    require_administrator()  # Every user's ranking changes.
    item, on, ontologies = _item(), flag("on"), graph().ontologies.seen_by(user().name)
    concept = ontologies.concept(request.values.get("uri") or request.values["concept"].strip())
    ids = [report.id for report in user().stories.get(item.id).reports]
    snapshots = [user().undo.annotation(id, concept.uri) for id in ids]
    ontologies.correct(ids, concept.uri, about=on)
    notice = f"This story is {'now' if on else 'no longer'} about {concept.label}, for every user."
    return _changed(item, notice, [step for before in snapshots for step in before()])


def _item() -> Item:
    return user().item(request.values["id"])


def _changed(item: Item, notice: str, steps: Sequence[object]) -> Response:
    return back(notice, offer(steps, item.id), "actions", anchor(item.id), item=item)
