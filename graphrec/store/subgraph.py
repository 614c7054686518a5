"""The nodes and relationships in a query's result. Whatever else is read for them passes the same guard."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from graphrec.settings import Settings
from graphrec.store.database import Database
from graphrec.store.explorer import explore_table
from graphrec.store.explorer.results import Node, Relationship, Table
from graphrec.store.queries import source_of


class Subgraph(NamedTuple):
    """Both ends of each relationship are among the nodes. `cut` says whether there is more."""

    nodes: list[Node]
    relationships: list[Relationship]
    cut: bool = False


def elements(value: Any) -> Iterator[Node | Relationship]:
    """Those that a value holds, at any depth."""
    match value:
        case Node() | Relationship():
            yield value
        case list() | dict():
            for part in value.values() if isinstance(value, dict) else value:
                yield from elements(part)


def subgraph(database: Database, settings: Settings, table: Table, limit: int | None = None) -> Subgraph:
    """The first `limit` nodes that a result holds or points to, and its relationships between them."""
    found = list(elements(table.rows))
    nodes = {one.element_id: one for one in found if isinstance(one, Node)}
    relationships = {one.element_id: one for one in found if isinstance(one, Relationship)}
    named = (id for one in found for id in ([one.element_id] if isinstance(one, Node) else [one.start, one.end]))
    ids = list(dict.fromkeys(named))
    if missing := [id for id in ids[:limit] if id not in nodes]:
        [[ends]] = explore_table(database, settings, source_of("explorer/nodes"), {"ids": missing}).rows
        nodes.update((node.element_id, node) for node in ends)
    kept = {id: nodes[id] for id in ids[:limit] if id in nodes}
    between = [one for one in relationships.values() if one.start in kept and one.end in kept]
    return Subgraph(list(kept.values()), between, len(kept) < len(ids))


def around(database: Database, settings: Settings, node: str, skip: int, limit: int) -> Subgraph:
    """The next `limit` relationships of the node with this element id."""
    parameters = {"node": node, "skip": skip, "limit": limit + 1}
    table = explore_table(database, settings, source_of("explorer/around"), parameters)
    found = subgraph(database, settings, Table(table.columns, table.rows[:limit]))
    return found._replace(cut=len(table.rows) > limit)
