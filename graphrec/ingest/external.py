"""Completes the concepts, items and users that people write with their own Cypher, and label Changed.

A script may store any type under any name, and one odd node must not stop the rest, so values are coerced.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any, get_args
from urllib.parse import quote
from uuid import uuid4

from graphrec.knowledge import own
from graphrec.knowledge.equivalence import link_equivalents
from graphrec.knowledge.library import Library, mark_items_naming
from graphrec.model import Concept, Item, Kind
from graphrec.sources.addresses import web_link
from graphrec.sources.nesting import TooDeepError
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.values import as_names, as_text
from graphrec.store import external
from graphrec.store.database import Database
from graphrec.store.items import Pending

PREFIX = f"urn:graphrec:{external.ONTOLOGY}:"
MAX_KEY = 1500  # characters of an id that is made from other text; Neo4j's index keys end at 8 kB

type Stored = Mapping[str, Any]


def apply_external_writes(database: Database, library: Library, annotate: Callable[[], None]) -> None:
    """Complete what scripts have written, and annotate every item that waits."""
    waiting = external.waiting(database)
    if waiting.users:
        external.complete_users(database)
    if waiting.concepts:
        with library.exclusive():
            _apply_concepts(database)
    if waiting.concepts or waiting.items:
        annotate()


def pending_items(database: Database, keys: Sequence[str]) -> list[Pending]:
    """The items with these keys, ready to be annotated. Any may be a script's, however late in the work it is read."""
    return external.pending_items(database, keys, _item)


def _apply_concepts(database: Database) -> None:
    """The claim is given up last, so running this again after a crash finishes the job."""
    claimed = external.claim_concepts(database)
    concepts = [_concept(one.stored) for one in claimed]
    external.complete_concepts(database, zip(claimed, concepts, strict=True))
    external.raise_revision(database, claimed)
    link_equivalents(database)
    # Annotators must know the new names, and their equivalents, before items are marked.
    external.raise_revision(database, [])
    mark_items_naming(database, concepts)
    external.release_concepts(database)


def _concept(stored: Stored) -> Concept:
    uri, prominence = as_text(stored.get("uri")), stored.get("prominence")
    label = as_text(stored.get("label") or stored.get("name")) or uri or "Unnamed"
    return Concept(
        uri=uri or PREFIX + quote(label.casefold().replace(" ", "-"))[:MAX_KEY],
        label=label,
        kind=stored["kind"] if stored.get("kind") in get_args(Kind) else "topic",
        description=as_text(stored.get("description")),
        wikidata=as_text(stored.get("wikidata")) or None,
        aliases=_texts(stored.get("aliases")),
        cues=_texts(stored.get("cues")),
        ambiguous=_texts(stored.get("ambiguous")),
        translations=_texts(stored.get("translations")),
        matches=_texts(stored.get("matches")),
        prominence=min(max(prominence, 0), 1) if isinstance(prominence, int | float) else own.PROMINENCE,
        retired=bool(stored.get("retired")),
    )


def _item(stored: Stored) -> Item:
    """A link, a date or HTML that cannot be used is kept, under a name that pages do not trust."""
    links = {name: web_link(stored.get(name)) for name in ("url", "image", "audio")}
    published = _moment(stored.get("published"))
    usable: dict[str, object] = {**links, "published": published}
    try:
        html = sanitised(as_text(stored["html"]), links["url"] or "") if stored.get("html") else ""
    except TooDeepError:
        html = usable["html"] = ""
    return Item(
        id=as_text(stored.get("id")) or (links["url"] or "")[:MAX_KEY] or str(uuid4()),
        title=as_text(stored.get("title")),
        summary=as_text(stored.get("summary")),
        content=as_text(stored.get("content")),
        html=html,
        published=published,
        section=as_text(stored.get("section")) or None,
        source=as_text(stored.get("source")) or None,
        language=as_text(stored.get("language")) or None,
        authors=_texts(stored.get("authors"), people=True),
        tags=_texts(stored.get("tags")),
        properties={
            f"{name}_as_written": str(stored[name]) for name in usable if stored.get(name) and not usable[name]
        },
        **links,
    )


def _texts(value: object, *, people: bool = False) -> tuple[str, ...]:
    return tuple(map(as_text, value)) if isinstance(value, list) else as_names(value, people=people)


def _moment(value: object) -> datetime | None:
    """A date, a time, or either as ISO 8601 text. Without a time zone it is UTC."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = datetime.fromisoformat(value)
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=UTC)
    return datetime.combine(value, time.min, UTC) if isinstance(value, date) else None
