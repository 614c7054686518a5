"""What users' own scripts have written, and the properties that graphrec adds to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from graphrec.model import Concept, Item
from graphrec.store import items, lucene, ontologies
from graphrec.store.database import Database
from graphrec.store.items import Pending
from graphrec.store.rows import batched, native

BATCH = 1000
ONTOLOGY = "scripts"  # for the concepts and relations that name none

_INDEXED = ("_text", *lucene.PROPERTIES)


class Waiting(NamedTuple):
    concepts: bool
    users: bool
    items: bool


class RawNode(NamedTuple):
    """A node as it was found. Its values may be of any type."""

    key: str
    stored: Mapping[str, Any]


def waiting(database: Database) -> Waiting:
    return Waiting(*database.read("external/waiting")[0])


def mark_all(database: Database) -> None:
    """Label every concept, user and item Changed."""
    database.write_batches("external/mark_all", 5 * BATCH)
    items.mark_all(database)


def complete_users(database: Database) -> None:
    database.write("external/users")


def claim_concepts(database: Database) -> list[RawNode]:
    """The Changed concepts, with any that an interrupted run had claimed."""
    database.write_batches("external/claim_concepts", 5 * BATCH, name=ONTOLOGY)
    return [_raw(*row) for row in database.stream("external/concepts")]


def complete_concepts(database: Database, concepts: Iterable[tuple[RawNode, Concept]]) -> None:
    for batch in batched(filter(None, (_concept_row(*pair) for pair in concepts)), BATCH):
        database.write("external/complete_concepts", concepts=batch)


def raise_revision(database: Database, concepts: Iterable[RawNode]) -> None:
    database.write("external/raise_revision", names=sorted({_ontology(raw) for raw in concepts}))


def release_concepts(database: Database) -> None:
    database.write_batches("external/release_concepts", 5 * BATCH)


def pending_items(
    database: Database, keys: Sequence[str], coerce: Callable[[Mapping[str, Any]], Item]
) -> list[Pending]:
    """Those of the items that still wait, after storing what `coerce` makes of those that a script wrote."""
    ready, incomplete = [], {}
    for key, node, touched, unlinked in database.read("external/items", keys=keys)[0]["items"]:
        raw = _raw(key, node)
        item = coerce(raw.stored)
        if row := _item_row(raw, item, touched):
            incomplete[key] = row, item, node | row["properties"], unlinked
        else:
            ready.append(items.pending(item, node, unlinked))
    if incomplete:
        rows = [row for row, *_ in incomplete.values()]
        for key, completed in database.write("external/complete_items", items=rows)[0]["completed"]:
            _, item, node, unlinked = incomplete[key]
            ready.append(items.pending(replace(item, id=completed["id"]), node | completed, unlinked))
    return ready


def _raw(key: str, stored: Mapping[str, Any]) -> RawNode:
    return RawNode(key, {name: native(value) for name, value in stored.items()})


def _ontology(raw: RawNode) -> str:
    return str(raw.stored.get("ontology") or ONTOLOGY)


def _concept_row(raw: RawNode, concept: Concept) -> dict[str, Any] | None:
    stored = raw.stored
    row = ontologies.to_row(concept, _ontology(raw), stored.get("origin", "own"))
    # The digest is of an ontology's source, so importing that again does not undo the script's edits.
    row["_digest"] = stored.get("_digest", row["_digest"])
    for name in ("_keys", "_words"):  # sets of words, in no order
        if name in stored and set(row.setdefault(name, "").split()) == set(stored[name].split()):
            row[name] = stored[name]
    if changes := _differences(row, stored):
        changes.pop("uri", None)
        return {"key": raw.key, "uri": concept.uri, "properties": changes}
    return None


def _item_row(raw: RawNode, item: Item, touched: bool) -> dict[str, Any] | None:
    """None for an item that lacks nothing, and whose date and links no script has `touched`."""
    stored, row = raw.stored, items.to_row(item)
    if not (changes := _differences(row, stored)) and not touched:
        return None
    changes.pop("id", None)
    properties = changes | {name: row[name] for name in _INDEXED}
    return {"key": raw.key, "revision": stored.get("_revision"), "id": item.id, "properties": properties}


def _differences(row: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    wanted = {name: list(value) if isinstance(value, tuple) else value for name, value in row.items()}
    return {name: value for name, value in wanted.items() if value != stored.get(name)}
