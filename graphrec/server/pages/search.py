"""Search. Only a newly submitted query is recorded: toggling, paging and reloading leave the context alone."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from graphrec.server.choices import Choices, search_url
from graphrec.server.comparison import DEPTH, moves
from graphrec.server.paging import requested_page
from graphrec.server.replies import back, flag, notify
from graphrec.server.site import site, user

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
def save() -> Response:
    saved = Choices.requested().save(request.values["name"])
    notify(f"Saved the search as “{saved.name}”.", undo=url_for(".forget", name=saved.name))
    return back()


@pages.post("/forget")
def forget() -> Response:
    searches, name = user().inbox.searches, request.values["name"]
    before = {saved.name: saved for saved in searches.list()}.get(name)
    searches.remove(name)
    notify(f"Removed the search “{name}”.", undo=search_url(before, ".save", name=name) if before else None)
    return back()
