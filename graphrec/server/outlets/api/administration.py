"""Cypher, and imports that every user sees. Data comes in the request or from the web, never from a path."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from pydantic import Field

from graphrec.model import OntologyReport, Report
from graphrec.server.outlets.api.operations import Operations
from graphrec.server.outlets.api.profile import FeedList
from graphrec.server.outlets.api.shapes import Address, Body, Name
from graphrec.server.site import site

api = Operations("administration", administrators=True)


class Statement(Body):
    query: Annotated[str, Field(min_length=1, examples=["MATCH (item:Item) RETURN count(item) AS items"])]
    parameters: dict[str, Any] = Field({})


@dataclass
class Answer:
    rows: list[dict[str, Any]]


class PublicFeed(Body):
    url: Address
    public: bool = False


class PublicList(FeedList):
    public: Literal[True]


class OntologyImport(Body):
    replace: Annotated[bool, Field(description="Also remove what the stored ontology has and this one lacks")] = False
    dry_run: Annotated[bool, Field(description="Give the report, and store nothing")] = False


class PublishedOntology(OntologyImport):
    url: Address | Literal["iptc"]
    name: Name | None = None


class WrittenOntology(OntologyImport):
    text: str
    format: Literal["ttl", "nt", "rdf", "owl", "jsonld", "json", "csv"]
    name: Name


class Rows(Body):
    rows: list[dict[str, Any]]


class Catalogue(Rows):
    prefix: Annotated[str, Field(max_length=100)] = ""
    overwrite: bool = False


class Ratings(Rows):
    scale: Annotated[list[float], Field(min_length=2, max_length=2)] | None = None


@api.operation("POST", "/cypher")
def cypher(asked: Statement) -> Answer:
    """The rows of a read-only query. Past a limit it is refused, and never truncated."""
    return Answer(site().graph.cypher(asked.query, **asked.parameters))


@api.operation("POST", "/imports/feed")
def import_feed(asked: PublicFeed) -> Report:
    """Import a feed for everyone. An address with a login or a secret needs `public`."""
    return site().graph.import_feed(asked.url, public=asked.public)


@api.operation("POST", "/imports/opml")
def import_opml(asked: PublicList) -> Report:
    """Import each feed of an OPML document for everyone, which `public` confirms."""
    return _through_file(asked.opml, "feeds.opml", lambda path: site().graph.import_opml(path, public=True))


@api.operation("POST", "/imports/ontology")
def import_ontology(asked: PublishedOntology) -> OntologyReport:
    """Import an ontology from the web."""
    return site().graph.import_ontology(asked.url, asked.name, replace=asked.replace, dry_run=asked.dry_run)


@api.operation("POST", "/imports/ontology/text")
def import_ontology_text(asked: WrittenOntology) -> OntologyReport:
    """Import an ontology that the request holds."""
    file, body = f"{asked.name}.{asked.format}", asked.text.encode(errors="replace")
    return site().graph.ontologies.upload(file, body, asked.name, replace=asked.replace, dry_run=asked.dry_run)


@api.operation("POST", "/imports/items")
def import_items(asked: Catalogue) -> Report:
    """Import items: each row has an `id` or a `url`, and any other fields."""
    return site().graph.import_items(asked.rows, asked.prefix, overwrite=asked.overwrite)


@api.operation("POST", "/imports/ratings")
def import_ratings(asked: Ratings) -> Report:
    """Import ratings: each row has `user`, `item` and `rating`, and may have `time`. Stars need their `scale`."""
    return site().graph.import_ratings(asked.rows, (asked.scale[0], asked.scale[1]) if asked.scale else None)


@api.operation("POST", "/imports/events")
def import_events(asked: Rows) -> Report:
    """Import events: each row has `user`, `item` and `kind`, and may have `time`."""
    return site().graph.import_events(asked.rows)


def _through_file(text: str, name: str, read: Callable[[Path], Report]) -> Report:
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8", errors="replace")
        return read(path)
