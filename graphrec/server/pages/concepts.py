"""The ontology browser, and a page for each concept. Neither shows what only another user's feeds could tell."""

from collections import Counter
from dataclasses import astuple, fields
from datetime import date
from typing import Any, NamedTuple, get_args

from flask import Blueprint, Response, render_template, request

from graphrec import checks, export
from graphrec.errors import InputError, NotFoundError
from graphrec.model import RELATIONS, Hit, Kind, Step
from graphrec.public.concepts import Analysis, Cooccurrence, DailyCount, Rise
from graphrec.public.ontologies import Description
from graphrec.server.histogram import SCALES, Histogram, histogram
from graphrec.server.parameters import number
from graphrec.server.responses import download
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
TABLES = {"days": DailyCount, "together": Cooccurrence, "rising": Rise}


class Selection(NamedTuple):
    """The stories that a concept's page lists: all, or those behind one of its figures."""

    total: int
    days: tuple[date | None, date | None] = (None, None)
    together: str | None = None  # the URI of a concept that they are also about
    label: str = ""  # of that concept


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
    analysis, selection = _analysed(uri)
    ids = user().concepts.newest(uri, selection.together, *selection.days, wanted + 1)
    owner = graph().ontologies.owner(uri)
    return render_template(
        "concepts/concept.html",
        about=about,
        owner=owner,
        shared=_sharing_stories(uri),
        analysis=analysis,
        selection=selection,
        chart=_chart(analysis),
        hits=_in_order(ids[:wanted]),
        more=min(wanted + 2 * STORIES, MAX_STORIES) if wanted < min(len(ids), MAX_STORIES) else None,
        hidden=selection.total - len(ids) if len(ids) <= wanted else 0,
        interest=next((one for one in user().interests() if one.uri == uri), None),
        mute=next((one for one in user().mutes.list() if one.target == uri), None),
        aliases=_added_aliases(about, owner),
        links=graph().ontologies.added_relations(about) if account().admin else [],
    )


@pages.get("/concept/export")
def export_table() -> Response:
    uri, table = _described(request.args["uri"]).concept.uri, request.args.get("table")
    analysis, selection = _analysed(uri)
    if table == "stories":
        lines = export.items_csv(user().concepts.items(uri, selection.together, *selection.days))
    elif table == "days":  # all of them, which the analysis of a broad concept has not
        days = sorted(user().concepts.coverage(uri, 0).days.items())
        lines = export.csv_lines([field.name for field in fields(DailyCount)], days)
    elif table in TABLES:
        columns = [field.name for field in fields(TABLES[table])]
        lines = export.csv_lines(columns, map(astuple, getattr(analysis, table)))
    else:
        raise InputError(f"The table to export is stories, {', '.join(TABLES)}.")
    return download("".join(lines), f"graphrec-{table}.csv", "text/csv")


def _analysed(uri: str) -> tuple[Analysis, Selection]:
    since, until, together = (request.args.get(name) or None for name in ("since", "until", "with"))
    analysis = user().concepts.analyse(uri, since, until)
    if not (since or until or together):
        return analysis, Selection(sum(day.items for day in analysis.days))
    days = analysis.period.since, analysis.period.until
    if not together:
        return analysis, Selection(analysis.period.items, days)
    other = _described(together).concept
    total = sum(one.items for one in analysis.together if one.uri == other.uri)
    return analysis, Selection(total, days, other.uri, other.label)


def _chart(analysis: Analysis) -> Histogram:
    """It ends with the newest story, unless that would leave out the period that was asked for."""
    days, today = Counter({one.day: one.items for one in analysis.days}), checks.instant(None).date()
    chart = histogram(days, max((day for day in days if day <= today), default=today), request.args.get("by"))
    if request.args.get("until") and analysis.period.until < chart.bars[0].since:
        return histogram(days, analysis.period.until, chart.unit)
    return chart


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
