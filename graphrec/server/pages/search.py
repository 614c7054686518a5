"""Search. Only a newly submitted query is recorded: toggling, paging and reloading leave the context alone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, jsonify, render_template, request

from graphrec.errors import NotFoundError
from graphrec.model import Hit
from graphrec.server import paging
from graphrec.server.options import ListOptions
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import flag
from graphrec.server.responses import back, see_other
from graphrec.server.state import graph, user

pages = Blueprint("search", __name__, url_prefix="/search")

SUGGESTIONS = 4  # of words, and of concepts
DEPTH = 200  # how far down the other order an item is looked for, when two are compared


@pages.post("")
def submit() -> Response:
    options = ListOptions.requested()
    if options.query != request.form.get("previous"):
        user().record_query(options.query)
        return see_other(options.url(".results", correct=None))
    return see_other(options.url(".results"))


@pages.get("")
def results() -> str:
    options = ListOptions.requested()
    render = partial(render_template, "search.html", options=options, saved=user().inbox.searches.list())
    if not options.query:
        return render()
    subjects = filter(None, request.args.getlist("about"))
    render = partial(render, about=[graph().ontologies.concept(subject, user().name) for subject in subjects])
    try:
        return _results(options, render)
    except NotFoundError as error:  # The query misnames a concept, and is there to be put right.
        return render(problem=str(error))


def _results(options: ListOptions, render: Callable[..., str]) -> str:
    if options.compare:
        plain, personal = replace(options, toggles={}).search(DEPTH), options.search(DEPTH)
        shown = {"plain": _places(plain, personal), "personal": _places(personal, plain), "depth": DEPTH}
        return render(**shown, facets=options.facets() if flag("facets") else None)
    page = paging.remembered(lambda: paging.ranked(options.search))
    # Counting many matches takes longer than ranking them, so it waits until a menu is opened.
    counting = flag("facets") or not (page.earlier or page.more)
    return render(page=page, facets=options.facets() if counting else None)


@pages.get("/suggestions")
def suggest() -> Response:
    text = request.args.get("q", "")[:100]
    words = {query.lower(): {"label": query, "note": ""} for query in user().suggest(text, SUGGESTIONS)}
    found = user().find_concepts(text, SUGGESTIONS)
    concepts = {one.label.lower(): {"label": one.label, "note": one.description or one.kind} for one in found}
    return jsonify(list((words | concepts).values()))


@pages.post("/save")
@undoable
def save() -> Response:
    before = user().undo.edges("SAVED_SEARCH")
    saved = ListOptions.requested().save(request.values["name"])
    return back(f"Saved the search as “{saved.name}”.", offer(before()))


@pages.post("/forget")
@undoable
def remove() -> Response:
    before = user().undo.edges("SAVED_SEARCH")
    user().inbox.searches.remove(name := request.values["name"])
    return back(f"Removed the search “{name}”.", offer(before()))


def _places(hits: list[Hit], others: list[Hit]) -> list[tuple[Hit, int, int | None]]:
    """A page of hits, each with its place in its own order, and in the other one if it is there."""
    places = {hit.item.id: place for place, hit in enumerate(others, 1)}
    return [(hit, place, places.get(hit.item.id)) for place, hit in enumerate(hits[: paging.PAGE], 1)]
