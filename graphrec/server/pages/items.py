"""Reading one item, and marking it. Ids go in parameters, since they may hold any character."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from graphrec.model import Item
from graphrec.server.choices import Choices
from graphrec.server.guards import require_administrator
from graphrec.server.replies import back, flag, in_place, notify, number
from graphrec.server.site import site, user
from graphrec.server.undo import database, offer, snapshot, undoable
from graphrec.server.wording import anchor
from graphrec.store.undo import Step, restoring_annotation

pages = Blueprint("items", __name__, url_prefix="/item")


@pages.get("")
def show() -> str:
    return render_template("item.html", item=_item())


@pages.get("/why")
def why() -> str:
    asked = Choices.requested()
    standing = user().why(request.args["id"], asked.query or None, asked.section, asked.use, weights=asked.weights)
    return render_template("standing.html", standing=standing, query=asked.query)


@pages.post("/open")
def open_item() -> Response:
    item = _item()
    user().inbox.open(item.id, above=request.form.getlist("above"))
    return back("opened", item=item) if in_place() else redirect(url_for(".show", id=item.id), 303)


@pages.post("/rate")
@undoable
def rate() -> Response:
    """An empty rating withdraws the one before."""
    item = _item()
    before = snapshot("RATED", item=item.id)
    if flag("rating"):
        user().rate(item.id, given := number("rating"))
        said = {10.0: "Liked.", 1.0: "Disliked."}.get(given, f"Rated {given:g} out of 10.")
    else:
        user().unrate(item.id)
        said = "Rating withdrawn."
    return _marked(item, said, before.reversal())


@pages.post("/save")
@undoable
def save() -> Response:
    item, inbox, on = _item(), user().inbox, flag("on")
    before = snapshot("SAVED", item=item.id)
    (inbox.save if on else inbox.unsave)(item.id)
    return _marked(item, "Saved." if on else "No longer saved.", before.reversal())


@pages.post("/read")
@undoable
def mark_read() -> Response:
    item, inbox, on = _item(), user().inbox, flag("on")
    before = snapshot("READ", item=item.id)
    (inbox.mark_read if on else inbox.mark_unread)([item.id])
    return _marked(item, f"Marked as {'read' if on else 'unread'}.", before.reversal())


@pages.post("/tag")
@undoable
def tag() -> Response:
    item, inbox, on, name = _item(), user().inbox, flag("on"), request.values["tag"]
    before = snapshot("TAGGED", item=item.id)
    (inbox.tag if on else inbox.untag)(item.id, name)
    return _marked(item, f"Tagged “{name}”." if on else f"Tag “{name}” removed.", before.reversal())


@pages.post("/correct")
@undoable
def correct() -> Response:
    require_administrator()  # Every user's ranking changes.
    item, on, ontologies = _item(), flag("on"), site().graph.ontologies
    concept = ontologies.concept(request.values["uri"], user().name)
    reversal = restoring_annotation(database(), item.id, concept.uri)
    ontologies.seen_by(user().name).correct(item.id, concept.uri, about=on)
    said = f"This story is {'now' if on else 'no longer'} about {concept.label}, for every user."
    return _marked(item, said, reversal)


def _item() -> Item:
    return user().item(request.values["id"])


def _marked(item: Item, said: str, reversal: list[Step]) -> Response:
    notify(said, undo=offer(reversal, item.id))
    return back("marked", anchor(item.id), item=item)
