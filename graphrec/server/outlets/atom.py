"""Ranked lists as private Atom feeds (RFC 4287)."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from apiflask import APIBlueprint
from flask import Flask, make_response, render_template, request
from werkzeug import Response

from graphrec.errors import NotFoundError
from graphrec.model import Hit
from graphrec.server.outlets import digest
from graphrec.server.outlets.access import address, admit
from graphrec.server.outlets.presenting import link, reason
from graphrec.server.site import account, site, user
from graphrec.server.wording import headline

LENGTH = 30
UNDATED = datetime.fromtimestamp(0, UTC)  # Atom requires a date, and one that moved would announce a change.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

feeds = APIBlueprint("atom", __name__, url_prefix="/atom", enable_openapi=False)
feeds.before_request(lambda: admit(request.args.get("token"), "feeds"))


class Entry(NamedTuple):
    id: str
    title: str
    link: str
    updated: datetime
    summary: str
    html: str
    authors: Iterable[str] = ()
    audio: str | None = None


def install(app: Flask) -> None:
    app.register_blueprint(feeds)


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
    found = site().graph.ontologies.describe(request.args["name"], account().name, limit=1).concept
    return _feed(found.label, map(_story, user().recommend(LENGTH, about=found.uri)))


@feeds.get("/search")
def saved_search() -> Response:
    name = request.args["name"]
    for saved in user().inbox.searches.list():
        if saved.name == name:
            return _feed(name, map(_story, user().search(saved.query, LENGTH, **saved.options)))
    raise NotFoundError(f"There is no saved search called {name[:100]!r}. Save it first.")


@feeds.get("/digest/<any(day, week):period>")
def digests(period: str) -> Response:
    editions = digest.editions(period)
    return _feed(f"The {period}’s best", map(_edition, editions))


def _story(hit: Hit) -> Entry:
    item, why = hit.item, reason(hit)
    # A story keeps the id of its earliest report, so that a reader does not show it again when a better one leads.
    reports = [item, *(user().item(other.id) for other in hit.also[:1])]
    first = min(reports, key=lambda report: (report.published or UNDATED, report.id))
    html = render_template("outlets/story.html", item=item, why=why, others=hit.also)
    authors = item.authors or filter(None, [item.source])
    return Entry(_urn(first.id), headline(item), link(item), item.published or UNDATED, why, html, authors, item.audio)


def _edition(edition: digest.Edition) -> Entry:
    html = render_template("outlets/digest.html", parts=edition.parts)
    summary = ", ".join(heading for heading, _ in edition.parts)
    return Entry(_urn(account().name, edition.title), edition.title, address("/"), edition.end, summary, html)


def _feed(title: str, entries: Iterable[Entry]) -> Response:
    listed = list(entries)
    text = render_template(
        "outlets/atom.xml",
        id=_urn(account().name, request.path, title),
        title=title,
        updated=max((entry.updated for entry in listed), default=UNDATED),
        home=address("/"),
        itself=address(request.path, **request.args),
        entries=listed,
    )
    response = make_response(_NOT_XML.sub("", text))
    response.headers.update(
        {"Content-Type": "application/atom+xml; charset=utf-8", "Cache-Control": "private, no-cache"}
    )
    response.add_etag()
    return response.make_conditional(request)


def _urn(*key: str) -> str:
    return uuid5(NAMESPACE_URL, ascii(("graphrec", *key))).urn
