"""The ontology browser, and a page for each concept. Neither shows what only another user's feeds could tell."""

from typing import Any, NamedTuple, get_args

from flask import Blueprint, render_template, request

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.knowledge import own
from graphrec.knowledge.description import Description
from graphrec.model import RELATIONS, Concept, Hit, Kind
from graphrec.server.pages import concept_edits
from graphrec.server.replies import number
from graphrec.server.site import account, site, user
from graphrec.server.timeline import SCALES, timeline
from graphrec.store import concepts, ontologies, population

pages = Blueprint("concepts", __name__)
pages.register_blueprint(concept_edits.pages)

FOUND = 12
TOPICAL = 14
BRANCHES = 60
TWIGS = 4
NEIGHBOURS = 14
LONG_LIST = 2000
STORIES = 10
MAX_STORIES = 100


class Link(NamedTuple):
    """A relation that an administrator added, and so may remove."""

    source: Concept
    relation: str
    target: Concept


@pages.context_processor
def _choices() -> dict[str, Any]:
    return {"kinds": get_args(Kind), "relations": RELATIONS, "units": list(SCALES)}


@pages.get("/concepts")
def browse() -> str:
    if query := request.args.get("q", "").strip()[:200]:
        return render_template("concepts/found.html", query=query, found=user().find_concepts(query, FOUND))
    topical, listings = user().concepts.overview(TOPICAL)
    return render_template("concepts/browse.html", topical=topical, branches=_branches(None), listings=listings)


@pages.get("/concepts/ontology")
def ontology() -> str:
    listing = site().graph.engine.library.required(request.args["name"])
    # Only a long list needs its top concepts as a way in.
    listed = listing.concepts <= LONG_LIST or listing.name == population.NAME
    names = user().concepts.names(listing.name, LONG_LIST) if listed else None
    return render_template("concepts/ontology.html", listing=listing, names=names, branches=_branches(listing.name))


@pages.get("/concept")
def show() -> str:
    about = _described(request.args["uri"], LONG_LIST if "all" in request.args else NEIGHBOURS)
    uri = about.concept.uri
    wanted = int(checks.number(number("stories", STORIES), "The number of stories", 1, MAX_STORIES))
    days, ids = user().concepts.coverage(uri, wanted + 1)
    owner = ontologies.owners(site().graph.engine.database, [uri]).get(uri)
    return render_template(
        "concepts/concept.html",
        about=about,
        owner=owner,
        total=days.total(),
        chart=timeline(days, checks.instant(None).date(), request.args.get("by")),
        hits=_in_order(ids[:wanted]),
        more=min(wanted + 2 * STORIES, MAX_STORIES) if wanted < min(len(ids), MAX_STORIES) else None,
        hidden=days.total() - len(ids) if len(ids) <= wanted else 0,
        interest=next((one for one in user().interests() if one.uri == uri), None),
        mute=next((one for one in user().mutes.list() if one.target == uri), None),
        aliases=_added_aliases(about, owner),
        links=_added_links(about) if account().admin else [],
    )


def _described(uri: str, limit: int = 1) -> Description:
    try:
        return site().graph.ontologies.describe(uri, account().name, limit)
    except NotFoundError:
        # One answer for a name that is missing and for one that is another user's secret.
        raise NotFoundError("There is no such concept. Look for it by name under Concepts.") from None


def _branches(name: str | None) -> list[Description]:
    return [_described(top.uri, TWIGS) for top in site().graph.ontologies.top_concepts(name, BRANCHES)]


def _in_order(ids: list[str]) -> list[Hit]:
    """These stories with their reasons, unranked."""
    return sorted(user().rank(ids), key=lambda hit: ids.index(hit.item.id)) if ids else []


def _added_aliases(about: Description, owner: str | None) -> list[str]:
    twins = [twin for twin, ontology in about.equivalents if ontology == own.NAME]
    added = [name for twin in twins for name in (twin.label, *twin.aliases)]
    return [*about.concept.aliases, *added] if owner == own.NAME else added


def _added_links(about: Description) -> list[Link]:
    here = {one.uri: about.concept for one in (about.concept, *(twin for twin, _ in about.equivalents))}
    around = (*about.broader, *about.narrower, *about.instances, *(other for other, _ in about.related))
    known = {one.uri: one for one in around} | here
    return [
        Link(known[source], kind.lower(), known[target])
        for source, kind, target, _ in concepts.relations(site().graph.engine.database, own.NAME)
        if (source in here or target in here) and source in known and target in known
    ]
