"""Replaces the graph in two phases, so that an interruption leaves the old one or the new one.

The backup is first staged beside the present graph, as nodes without their labels. Then one write commits to it: from
there on, whoever opens the graph next finishes deleting the old nodes and promoting the staged ones.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import uuid4

from graphrec.errors import DatabaseError
from graphrec.store import schema
from graphrec.store.backup import BATCH, Entity
from graphrec.store.database import Database

CLEARING, PROMOTING = "clearing", "unveiling"  # the steps after the commit, as every version stores them


class State(NamedTuple):
    version: int
    ontology: str
    restoring: str | None  # the id of the backup that is half restored
    step: str | None
    unreported: str | None  # the restore that has replaced the graph, until it has told its user so


def state(database: Database) -> State:
    return State(*database.read("restore/state")[0])


def is_occupied(database: Database) -> bool:
    return bool(database.read("restore/occupied")[0]["occupied"])


def stage(database: Database, batches: Iterable[Sequence[Entity]]) -> None:
    """Store a graph beside the present one, where nothing sees it, in place of any that was staged before."""
    discard_staged(database)
    database.write("restore/index")
    database.write("restore/await_index")
    for batch in batches:
        nodes = [_to_row(entity) for entity in batch if entity.is_node]
        relationships = [_to_row(entity) for entity in batch if not entity.is_node]
        database.write("restore/stage", nodes=nodes, relationships=relationships, batch=str(uuid4()))


def discard_staged(database: Database) -> None:
    database.write("restore/step", done=None, next=None)
    database.write_batches("restore/clear", BATCH, staged=True)
    database.write("restore/drop_index")


def commit(database: Database, restore: str, version: int, ontology: str) -> None:
    database.write("restore/commit", id=restore, version=version, ontology=ontology)


def finish(database: Database) -> None:
    """Go on from wherever a committed restore has come to."""
    if state(database).step == CLEARING:
        database.write_batches("restore/clear", BATCH, staged=False)
        database.write("restore/step", done=CLEARING, next=PROMOTING)
    if state(database).step == PROMOTING:
        _promote(database)
        database.write("restore/drop_index")
        database.write("restore/repair_users")
        database.write("restore/finish")
        schema.migrate(database)


def acknowledge(database: Database) -> None:
    database.write("restore/acknowledge")


def _promote(database: Database) -> None:
    """Duplicates are rare and slow to find, so they are looked for only when a batch is refused."""
    while True:
        try:
            return database.write_batches("restore/promote", BATCH)
        except DatabaseError:
            keys = [dict(row) for row in database.read("restore/unique_keys")]
            if not sum(database.write("restore/drop_duplicates", limit=BATCH, **key)[0]["found"] for key in keys):
                raise


def _to_row(entity: Entity) -> dict[str, Any]:
    properties = entity.properties.items()
    return {
        "place": entity.place,
        "plain": {key: value for key, value in properties if not isinstance(value, dict)},
        "typed": [value | {"key": key} for key, value in properties if isinstance(value, dict)],
    }
