"""The ontology browser, and a page for each concept. Neither shows what only another user's feeds could tell."""

from typing import Any, get_args

from flask import Blueprint, render_template, request

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.model import RELATIONS, Hit, Kind, Step
from graphrec.public.ontologies import Description
from graphrec.server.histogram import SCALES, histogram
from graphrec.server.parameters import number
from graphrec.server.state import account, graph, user

pages = Blueprint("concepts", __name__)

FOUND = 12
TOPICAL = 14
TOP_CONCEPTS = 60
CHILDREN = 4
NEIGHBOURS = 14
LONG_LIST = 2000
REVIEWED = 50
STORIES = 10
MAX_STORIES = 100


@pages.context_processor
def _constants() -> dict[str, Any]:
    return {"kinds": get_args(Kind), "relations": RELATIONS, "units": list(SCALES)}


@pages.get("/concepts")
def browse() -> str:
    if query := request.args.get("q", "").strip()[:200]:
        return render_template("concepts/found.html", query=query, found=user().find_concepts(query, FOUND))
    topical, listings = user().concepts.overview(TOPICAL)
    return render_template("concepts/browse.html", topical=topical, top_concepts=_top_concepts(None), listings=listings)


@pages.get("/concepts/learned")
def learned() -> str:
    page = int(checks.number(number("page", 1), "The page", 1, 100_000))
    found = graph().ontologies.seen_by(account().name).learned.list(REVIEWED + 1, (page - 1) * REVIEWED)
    return render_template("concepts/learned.html", found=found[:REVIEWED], page=page, more=len(found) > REVIEWED)


@pages.get("/concepts/ontology")
def ontology() -> str:
    listing = graph().ontologies.get(request.args["name"])
    # Only a long list needs its top concepts as a way in.
    listed = listing.concepts <= LONG_LIST or listing.name == "learned"
    names = user().concepts.names(listing.name, LONG_LIST) if listed else None
    return render_template(
        "concepts/ontology.html", listing=listing, names=names, top_concepts=_top_concepts(listing.name)
    )


@pages.get("/concept")
def show() -> str:
    about = _described(request.args["uri"], LONG_LIST if "all" in request.args else NEIGHBOURS)
    uri = about.concept.uri
    wanted = int(checks.number(number("stories", STORIES), "The number of stories", 1, MAX_STORIES))
    by_day, ids = user().concepts.coverage(uri, wanted + 1)
    owner = graph().ontologies.owner(uri)
    return render_template(
        "concepts/concept.html",
        about=about,
        owner=owner,
        shared=_sharing_stories(uri),
        total=by_day.total(),
        chart=histogram(by_day, checks.instant(None).date(), request.args.get("by")),
        hits=_in_order(ids[:wanted]),
        more=min(wanted + 2 * STORIES, MAX_STORIES) if wanted < min(len(ids), MAX_STORIES) else None,
        hidden=by_day.total() - len(ids) if len(ids) <= wanted else 0,
        interest=next((one for one in user().interests() if one.uri == uri), None),
        mute=next((one for one in user().mutes.list() if one.target == uri), None),
        aliases=_added_aliases(about, owner),
        links=graph().ontologies.added_relations(about) if account().admin else [],
    )


def _described(uri: str, limit: int = 1) -> Description:
    try:
        return graph().ontologies.describe(uri, account().name, limit)
    except NotFoundError:
        # One answer for a name that is missing and for one that is another user's secret.
        raise NotFoundError("There is no such concept. Look for it by name under Concepts.") from None


def _sharing_stories(uri: str) -> list[Step]:
    links = (link for link in graph().ontologies.seen_by(account().name).learned.links(uri) if not link.rejected)
    ends = (end for link in sorted(links, key=lambda link: -link.together) for end in (link.source, link.target))
    return [end for end in dict.fromkeys(ends) if end.uri != uri][:NEIGHBOURS]


def _top_concepts(name: str | None) -> list[Description]:
    return [_described(top.uri, CHILDREN) for top in graph().ontologies.top_concepts(name, TOP_CONCEPTS)]


def _in_order(ids: list[str]) -> list[Hit]:
    """These stories with their reasons, unranked."""
    return sorted(user().rank(ids), key=lambda hit: ids.index(hit.item.id)) if ids else []


def _added_aliases(about: Description, owner: str | None) -> list[str]:
    twins = [twin for twin, ontology in about.equivalents if ontology == "own"]
    added = [name for twin in twins for name in (twin.label, *twin.aliases)]
    return [*about.concept.aliases, *added] if owner == "own" else added
