"""Ranked lists as private Atom feeds (RFC 4287)."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from apiflask import APIBlueprint
from flask import Response, render_template, request

from graphrec.errors import NotFoundError
from graphrec.export import xml_safe
from graphrec.model import Hit
from graphrec.public.text import headline
from graphrec.server.atom import digest
from graphrec.server.auth import require_token
from graphrec.server.formatting import link, reason
from graphrec.server.responses import external_url
from graphrec.server.state import account, graph, user

LENGTH = 30
UNDATED = datetime.fromtimestamp(0, UTC)  # Atom requires a date, and one that moved would announce a change.

feeds = APIBlueprint("atom", __name__, url_prefix="/atom", enable_openapi=False)
feeds.before_request(lambda: require_token(request.args.get("token"), "feeds"))


class AtomEntry(NamedTuple):
    id: str
    title: str
    link: str
    updated: datetime
    summary: str
    html: str
    authors: Iterable[str] = ()
    audio: str | None = None


@feeds.get("/for-you")
def for_you() -> Response:
    return _feed("For you", map(_story, user().recommend(LENGTH)))


@feeds.get("/section")
def section() -> Response:
    name = request.args["name"]
    if name not in user().sections():
        raise NotFoundError(f"There is no section called {name[:100]!r}. The front page lists them.")
    return _feed(name, map(_story, user().recommend(LENGTH, name)))


@feeds.get("/concept")
def concept() -> Response:
    found = graph().ontologies.describe(request.args["name"], account().name, limit=1).concept
    return _feed(found.label, map(_story, user().recommend(LENGTH, about=found.uri)))


@feeds.get("/search")
def saved_search() -> Response:
    if query := request.args.get("q"):
        return _feed(query[:100], map(_story, user().search(query, LENGTH)))
    saved = user().inbox.searches.get(request.args["name"])
    return _feed(saved.name, map(_story, user().search(saved.query, LENGTH, **saved.options)))


@feeds.get("/digest/<any(day, week):period>")
def digests(period: str) -> Response:
    editions = digest.editions(period)
    return _feed(f"The {period}’s best", map(_edition, editions))


def _story(hit: Hit) -> AtomEntry:
    item, why = hit.item, reason(hit)
    # A story keeps the id of its earliest report, so that a reader does not show it again when a better one leads.
    # A development is to be shown again.
    reports = [item, *(user().item(other.id) for other in hit.also[:1])]
    first = item if hit.update_of else min(reports, key=lambda report: (report.published or UNDATED, report.id))
    html = render_template("entry.html", item=item, why=why, others=hit.also)
    authors = item.authors or filter(None, [item.source])
    return AtomEntry(
        _urn(first.id), headline(item), link(item), item.published or UNDATED, why, html, authors, item.audio
    )


def _edition(edition: digest.Edition) -> AtomEntry:
    html = render_template("atom/digest.html", parts=edition.briefing.parts)
    summary = ", ".join(part.title for part in edition.briefing.parts)
    return AtomEntry(_urn(account().name, edition.title), edition.title, external_url("/"), edition.end, summary, html)


def _feed(title: str, entries: Iterable[AtomEntry]) -> Response:
    listed = list(entries)
    text = render_template(
        "atom/feed.xml",
        id=_urn(account().name, request.path, title),
        title=title,
        updated=max((entry.updated for entry in listed), default=UNDATED),
        home=external_url("/"),
        itself=external_url(request.path, **request.args),
        entries=listed,
    )
    response = Response(xml_safe(text), mimetype="application/atom+xml", headers={"Cache-Control": "private, no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response


def _urn(*key: str) -> str:
    return uuid5(NAMESPACE_URL, ascii(("graphrec", *key))).urn
