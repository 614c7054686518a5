"""Reads the whole graph, whatever its labels and properties, while others may write to it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import neo4j

from graphrec.store.database import Database
from graphrec.store.queries import query
from graphrec.store.rows import batched

BATCH = 5000
USERS_AT_ONCE = 25
TYPES = ("ZONED DATETIME", "LOCAL DATETIME", "DATE", "ZONED TIME", "LOCAL TIME", "DURATION", "POINT")


class Entity(NamedTuple):
    """A node, whose place is [key, labels], or a relationship, whose place is [start, type, end].

    A time or a point among the properties is {type, values}, with one of TYPES or `LIST<one>`.
    """

    place: list[Any]
    properties: dict[str, Any]

    @property
    def is_node(self) -> bool:
        return len(self.place) == 2


def dump(database: Database) -> Generator[Entity]:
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

    with database.transaction() as transaction:
        for keys in batched(_users(transaction), USERS_AT_ONCE):
            yield from once(_read_locked(database, transaction, keys))
        transaction.run(query("backup/lock_items")).consume()
        # These came meanwhile. One may hold their own lock and wait for ours, so they are read as they write.
        if late := {key: name for key, name in _users(transaction).items() if key not in taken}:
            yield from once(_part(transaction, "users", list(late)))
            yield Entity(["busy", ["_Busy"]], {"users": [name for name in late.values() if name]})
        yield from (node for node in _part(transaction, "nodes") if node.place[0] not in taken)
        yield from _part(transaction, "relationships")
        transaction.rollback()


def _users(transaction: neo4j.Transaction) -> dict[str, str | None]:
    return {row["key"]: row["name"] for row in transaction.run(query("backup/users"))}


def _read_locked(database: Database, transaction: neo4j.Transaction, keys: Sequence[str]) -> list[Entity]:
    """Some users' part. A lock lasts to the end of its transaction, so a short one of its own takes theirs."""

    def read(locking: neo4j.ManagedTransaction) -> list[Entity]:
        locking.run(query("backup/lock_users"), keys=keys).consume()
        return list(_part(transaction, "users", keys))

    with database.session(neo4j.WRITE_ACCESS) as session:
        return session.execute_write(read)


def _part(transaction: neo4j.Transaction, part: str, keys: Sequence[str] = ()) -> Iterator[Entity]:
    for place, properties in transaction.run(query("backup/dump"), part=part, keys=keys):
        yield Entity(place, dict(properties))
