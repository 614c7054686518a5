"""Search. Only a newly submitted query is recorded: toggling, paging and reloading leave the context alone."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from graphrec.server.choices import Choices
from graphrec.server.comparison import DEPTH, moves
from graphrec.server.paging import requested_page
from graphrec.server.replies import back, flag, notify
from graphrec.server.site import site, user
from graphrec.server.undo import offer, snapshot, undoable

pages = Blueprint("search", __name__, url_prefix="/search")


@pages.post("")
def submit() -> Response:
    choices = Choices.requested()
    if choices.query != request.form.get("previous"):
        user().record_query(choices.query)
    return redirect(choices.url(".results"), 303)


@pages.get("")
def results() -> str:
    choices = Choices.requested()
    render = partial(render_template, "search.html", choices=choices, saved=user().inbox.searches.list())
    if not choices.query:
        return render()
    about = choices.filters.get("about")
    render = partial(render, about=about and site().graph.ontologies.concept(about, user().name))
    if choices.compare:
        plain, personal = replace(choices, toggles={}).search(DEPTH), choices.search(DEPTH)
        shown = {"plain": moves(plain, personal), "personal": moves(personal, plain), "depth": DEPTH}
        return render(**shown, facets=choices.facets() if flag("facets") else None)
    page = requested_page(choices.search)
    # Counting many matches takes longer than ranking them, so it waits until a menu is opened.
    counting = flag("facets") or (page.number == 1 and not page.token)
    return render(page=page, facets=choices.facets() if counting else None)


@pages.post("/save")
@undoable
def save() -> Response:
    before = snapshot("SAVED_SEARCH")
    saved = Choices.requested().save(request.values["name"])
    notify(f"Saved the search as “{saved.name}”.", undo=offer(before.reversal()))
    return back()


@pages.post("/forget")
@undoable
def forget() -> Response:
    before = snapshot("SAVED_SEARCH")
    user().inbox.searches.remove(name := request.values["name"])
    notify(f"Removed the search “{name}”.", undo=offer(before.reversal()))
    return back()
