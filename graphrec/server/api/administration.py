"""Cypher, and imports that every user sees. Data comes in the request or from the web, never from a path."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from pydantic import Field

from graphrec.model import OntologyReport, Report
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Address, Body, Name
from graphrec.server.state import graph

api = Operations("administration", administrators=True)

Statement = Annotated[str, Field(min_length=1, examples=["MATCH (item:Item) RETURN count(item) AS items"])]
Format = Literal["ttl", "nt", "rdf", "owl", "jsonld", "json", "csv"]
Rows = list[dict[str, Any]]
Scale = Annotated[list[float], Field(min_length=2, max_length=2)]


@dataclass
class Answer:
    rows: Rows


class OntologyImport(Body):
    replace: Annotated[bool, Field(description="Also remove what the stored ontology has and this one lacks")] = False
    dry_run: Annotated[bool, Field(description="Give the report, and store nothing")] = False


@api.operation("POST", "/cypher")
def cypher(query: Statement, parameters: Annotated[dict[str, Any], Field(default={})]) -> Answer:
    """The rows of a read-only query. Past a limit it is refused, and never truncated."""
    return Answer(graph().cypher(query, **parameters))


@api.operation("POST", "/imports/feed")
def import_feed(url: Address, public: bool = False) -> Report:
    """Import a feed for everyone. An address with a login or a secret needs `public`."""
    return graph().import_feed(url, public=public)


@api.operation("POST", "/imports/opml")
def import_opml(opml: str, public: Literal[True]) -> Report:
    """Import each feed of an OPML document for everyone, which `public` confirms."""
    with TemporaryDirectory() as folder:
        Path(folder, "feeds.opml").write_text(opml, encoding="utf-8", errors="replace")
        return graph().import_opml(Path(folder, "feeds.opml"), public=public)


@api.operation("POST", "/imports/ontology")
def import_ontology(asked: OntologyImport, url: Address | Literal["iptc"], name: Name | None = None) -> OntologyReport:
    """Import an ontology from the web."""
    return graph().import_ontology(url, name, replace=asked.replace, dry_run=asked.dry_run)


@api.operation("POST", "/imports/ontology/text")
def import_ontology_text(asked: OntologyImport, text: str, format: Format, name: Name) -> OntologyReport:
    """Import an ontology that the request holds."""
    file, body = f"{name}.{format}", text.encode(errors="replace")
    return graph().ontologies.upload(file, body, name, replace=asked.replace, dry_run=asked.dry_run)


@api.operation("POST", "/imports/items")
def import_items(rows: Rows, prefix: Annotated[str, Field(max_length=100)] = "", overwrite: bool = False) -> Report:
    """Import items: each row has an `id` or a `url`, and any other fields."""
    return graph().import_items(rows, prefix, overwrite=overwrite)


@api.operation("POST", "/imports/ratings")
def import_ratings(rows: Rows, scale: Scale | None = None) -> Report:
    """Import ratings: each row has `user`, `item` and `rating`, and may have `time`. Stars need their `scale`."""
    return graph().import_ratings(rows, (scale[0], scale[1]) if scale else None)


@api.operation("POST", "/imports/events")
def import_events(rows: Rows) -> Report:
    """Import events: each row has `user`, `item` and `kind`, and may have `time`."""
    return graph().import_events(rows)
