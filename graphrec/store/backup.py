"""Copies the whole graph out and in, whatever its labels and properties, and one user's part of it."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NamedTuple
from uuid import uuid4

import neo4j

from graphrec.errors import DatabaseError, RestoringError
from graphrec.store import schema
from graphrec.store.database import Database
from graphrec.store.queries import query
from graphrec.store.rows import batched

BATCH = 5000
USERS_AT_ONCE = 25
GRACE = 1.0  # seconds for the requests under way, between closing the graph to new ones and deleting it
TYPES = ("ZONED DATETIME", "LOCAL DATETIME", "DATE", "ZONED TIME", "LOCAL TIME", "DURATION", "POINT")


class State(NamedTuple):
    version: int
    ontology: str
    restoring: str | None  # the id of the backup that is half restored
    step: str | None  # `clearing` or `unveiling`, while the staged graph is all there
    unreported: str | None  # the restore that has replaced the graph, until it has told its user so


class Entity(NamedTuple):
    """A node, whose place is [key, labels], or a relationship, whose place is [start, type, end].

    A time or a point among the properties is {type, values}, with one of TYPES or `LIST<one>`.
    """

    place: list[Any]
    properties: dict[str, Any]

    @property
    def is_node(self) -> bool:
        return len(self.place) == 2


def state(database: Database) -> State:
    return State(*database.read("backup/state")[0])


def require_whole(database: Database) -> None:
    """Fail at once, without retries, unless Neo4j does work and no restore is replacing the graph."""
    with database.translated(), database.session() as session:
        if any(row["restoring"] for row in session.run(query("backup/state"))):
            raise RestoringError("The graph is being restored from a backup. Try again in a moment.")


def make_whole(database: Database, exclusive: Callable[[], AbstractContextManager[None]]) -> bool:
    """Wait for a restore that is replacing the graph, or finish one that was interrupted. False if that fails."""
    if not state(database).restoring:
        return True
    with exclusive(), suppress(DatabaseError):
        _finish_swap(database)
    return not state(database).restoring


def is_occupied(database: Database) -> bool:
    return bool(database.read("backup/occupied")[0]["occupied"])


def dump(database: Database) -> Iterator[Entity]:
    """Every node and relationship, in no order. Keys hold only within a transaction, so one reads them all.

    Neo4j has no snapshots, and a scan may miss what is written meanwhile. So users are read first, each while their own
    changes wait, and then the rest, while changes of items wait.
    """
    taken: set[str] = set()  # the keys of the nodes that came with users

    def once(entities: Iterable[Entity]) -> Iterator[Entity]:
        for entity in entities:
            if not entity.is_node:
                yield entity
            elif entity.place[0] not in taken:
                taken.add(entity.place[0])
                yield entity

    with _writing(database) as transaction:
        for keys in batched(_users(transaction), USERS_AT_ONCE):
            yield from once(_held_still(database, transaction, keys))
        transaction.run(query("backup/hold")).consume()
        # These came meanwhile. One may hold their own lock and wait for ours, so they are read as they write.
        if late := {key: name for key, name in _users(transaction).items() if key not in taken}:
            yield from once(_part(transaction, "users", list(late)))
            yield Entity(["busy", ["_Busy"]], {"users": [name for name in late.values() if name]})
        yield from (node for node in _part(transaction, "nodes") if node.place[0] not in taken)
        yield from _part(transaction, "relationships")
        transaction.rollback()


def _users(transaction: neo4j.Transaction) -> dict[str, str | None]:
    return {row["key"]: row["name"] for row in transaction.run(query("backup/users"))}


def _held_still(database: Database, transaction: neo4j.Transaction, keys: Sequence[str]) -> list[Entity]:
    """Some users' part. A lock lasts to the end of its transaction, so a short one of its own takes theirs."""

    def read(locking: neo4j.ManagedTransaction) -> list[Entity]:
        locking.run(query("backup/hold_users"), keys=keys).consume()
        return list(_part(transaction, "users", keys))

    with database.session(neo4j.WRITE_ACCESS) as session:
        return session.execute_write(read)


def _part(transaction: neo4j.Transaction, part: str, keys: Sequence[str] = ()) -> Iterator[Entity]:
    for place, properties in transaction.run(query("backup/dump"), part=part, keys=keys):
        yield Entity(place, dict(properties))


def stage(database: Database, batches: Iterable[Sequence[Entity]]) -> None:
    """Store a graph beside the present one, where nothing sees it, in place of any that was staged before."""
    discard_staged(database)
    database.write("backup/index")
    database.write("backup/await_index")
    for batch in batches:
        nodes = [_to_row(entity) for entity in batch if entity.is_node]
        relationships = [_to_row(entity) for entity in batch if not entity.is_node]
        database.write("backup/stage", nodes=nodes, relationships=relationships, batch=str(uuid4()))


def discard_staged(database: Database) -> None:
    database.write("backup/step", done=None, next=None)
    repeat(database, "backup/clear", staged=True)
    database.write("backup/drop_index")


def swap(database: Database, restore: str, version: int, ontology: str) -> None:
    """Put the staged graph in the place of the present one. After the first write, any process can finish this."""
    database.write("backup/begin", id=restore, version=version, ontology=ontology)
    time.sleep(GRACE)
    _finish_swap(database)


def report(database: Database) -> None:
    database.write("backup/report")


def _finish_swap(database: Database) -> None:
    if state(database).step == "clearing":
        repeat(database, "backup/clear", staged=False)
        database.write("backup/step", done="clearing", next="unveiling")
    if state(database).step == "unveiling":
        _unveil(database)
        database.write("backup/drop_index")
        database.write("backup/mend")
        database.write("backup/finish")
        schema.migrate(database)


def _unveil(database: Database) -> None:
    while True:
        try:
            return repeat(database, "backup/unveil")
        except DatabaseError:
            keys = [dict(row) for row in database.read("backup/keys")]
            if not sum(database.write("backup/rivals", limit=BATCH, **key)[0]["found"] for key in keys):
                raise


def repeat(database: Database, name: str, /, **parameters: Any) -> None:
    """Run a write, a batch at a time, until it finds nothing more to do."""
    while database.write(name, limit=BATCH, **parameters)[0]["found"]:
        pass


def _to_row(entity: Entity) -> dict[str, Any]:
    properties = entity.properties.items()
    return {
        "place": entity.place,
        "plain": {key: value for key, value in properties if not isinstance(value, dict)},
        "typed": [value | {"key": key} for key, value in properties if isinstance(value, dict)],
    }


def profile(database: Database, user: str) -> dict[str, Any] | None:
    for row in database.read("backup/profile", user=user, section=None):
        found: dict[str, Any] = _plain(dict(row))
        for search in found["saved_searches"]:
            search["options"] = json.loads(search["options"])
        return found
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items() if part is not None}
    if isinstance(value, list):
        return [_plain(part) for part in value]
    return value.to_native() if hasattr(value, "to_native") else value


def searched(database: Database, user: str, searches: Sequence[Mapping[str, Any]]) -> None:
    database.write("backup/searched", user=user, searches=searches)


def mark(database: Database, user: str, marks: Sequence[Mapping[str, Any]]) -> None:
    database.write("backup/mark", user=user, section=None, marks=marks)


def erase(database: Database, user: str) -> bool:
    """Remove a user as accounts do, but keep the login. False if there is no such user."""
    discarded = str(uuid4())
    with _writing(database) as transaction:
        transaction.run(query("backup/set_aside"), user=user, discarded=discarded)
        return bool(list(transaction.run(query("accounts/remove"), user=discarded)))


@contextmanager
def _writing(database: Database) -> Iterator[neo4j.Transaction]:
    with database.translated(), database.session(neo4j.WRITE_ACCESS) as session, session.begin_transaction() as writing:
        yield writing
