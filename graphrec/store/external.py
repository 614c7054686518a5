"""What users' own scripts have written, and the properties that graphrec adds to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from graphrec.model import Concept, Item
from graphrec.store import items, ontologies
from graphrec.store.database import Database
from graphrec.store.items import Pending
from graphrec.store.rows import batched

BATCH = 1000
ONTOLOGY = "scripts"  # for the concepts and relations that name none

_INDEXED = ("_text", "_title", "_body")


class Waiting(NamedTuple):
    concepts: bool
    users: bool
    items: bool


class Written(NamedTuple):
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


def claim_concepts(database: Database) -> list[Written]:
    """The Changed concepts, with any that an interrupted run had claimed."""
    database.write_batches("external/claim_concepts", 5 * BATCH, name=ONTOLOGY)
    return [_written(*row) for row in database.stream("external/concepts")]


def complete_concepts(database: Database, concepts: Iterable[tuple[Written, Concept]]) -> None:
    for batch in batched(filter(None, (_concept_row(*pair) for pair in concepts)), BATCH):
        database.write("external/complete_concepts", concepts=batch)


def announce(database: Database, concepts: Iterable[Written]) -> None:
    database.write("external/announce", names=sorted({_ontology(written) for written in concepts}))


def release_concepts(database: Database) -> None:
    database.write_batches("external/release_concepts", 5 * BATCH)


def take_up(database: Database, keys: Sequence[str], fitted: Callable[[Mapping[str, Any]], Item]) -> list[Pending]:
    """Those of the items that still wait, once each that a script wrote has been stored as it is `fitted`."""
    ready, wanting = [], {}
    for key, node, touched, unlinked in database.read("external/items", keys=keys)[0]["items"]:
        written = _written(key, node)
        item = fitted(written.stored)
        if row := _item_row(written, item, touched):
            wanting[key] = row, item, node | row["properties"], unlinked
        else:
            ready.append(items.pending(item, node, unlinked))
    if wanting:
        rows = [row for row, *_ in wanting.values()]
        for key, completed in database.write("external/complete_items", items=rows)[0]["completed"]:
            _, item, node, unlinked = wanting[key]
            ready.append(items.pending(replace(item, id=completed["id"]), node | completed, unlinked))
    return ready


def _written(key: str, stored: Mapping[str, Any]) -> Written:
    values = {name: value.to_native() if hasattr(value, "to_native") else value for name, value in stored.items()}
    return Written(key, values)


def _ontology(written: Written) -> str:
    return str(written.stored.get("ontology") or ONTOLOGY)


def _concept_row(written: Written, concept: Concept) -> dict[str, Any] | None:
    stored = written.stored
    row = ontologies.to_row(concept, _ontology(written), stored.get("origin", "own"))
    # The digest is of an ontology's source, so importing that again does not undo the script's edits.
    row["_digest"] = stored.get("_digest", row["_digest"])
    for name in ("_keys", "_words"):  # sets of words, in no order
        if name in stored and set(row.setdefault(name, "").split()) == set(stored[name].split()):
            row[name] = stored[name]
    if changes := _differences(row, stored):
        changes.pop("uri", None)
        return {"key": written.key, "uri": concept.uri, "properties": changes}
    return None


def _item_row(written: Written, item: Item, touched: bool) -> dict[str, Any] | None:
    """None for an item that lacks nothing, and whose date and links no script has `touched`."""
    stored, row = written.stored, items.to_row(item)
    del row["_digest"]
    if not (changes := _differences(row, stored)) and not touched:
        return None
    changes.pop("id", None)
    properties = changes | {name: row[name] for name in _INDEXED}
    return {"key": written.key, "revision": stored.get("_revision"), "id": item.id, "properties": properties}


def _differences(row: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    wanted = {name: list(value) if isinstance(value, tuple) else value for name, value in row.items()}
    return {name: value for name, value in wanted.items() if value != stored.get(name)}
