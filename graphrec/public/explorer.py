"""`graph.explorer`: read-only queries whose results can be drawn. They see every user's data."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from time import perf_counter
from typing import Any

from graphrec.settings import Settings
from graphrec.store.database import Database
from graphrec.store.explorer import explore_table
from graphrec.store.explorer.examples import examples, expanded, included, ready_parameters
from graphrec.store.explorer.hints import hints
from graphrec.store.explorer.results import Node, Relationship, Subgraph, Table
from graphrec.store.explorer.saved import SavedQueries
from graphrec.store.explorer.schema import Schema, read_schema
from graphrec.store.queries import source_of

__all__ = ["Explorer", "Node", "Relationship", "SavedQueries", "Subgraph", "Table", "elements", "examples", "included"]


def elements(value: Any) -> Iterator[Node | Relationship]:
    """Those that a value holds, at any depth."""
    match value:
        case Node() | Relationship():
            yield value
        case list() | dict():
            for part in value.values() if isinstance(value, dict) else value:
                yield from elements(part)


class Explorer:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings

    def schema(self) -> Schema:
        return read_schema(self._database)

    def parameters(self, query: str, user: str) -> dict[str, Any]:
        """The values that graphrec would give to those of its own parameters that the query uses."""
        return ready_parameters(query, self._settings, user)

    def run(self, query: str, parameters: Mapping[str, Any], user: str) -> Table:
        """As `Graph.cypher`, with nodes and relationships whole. The query may `// include` graphrec's own parts."""
        whole, given = expanded(query), {**self.parameters(query, user), **parameters}
        start = perf_counter()
        table = self._table(whole, given)
        return replace(table, seconds=perf_counter() - start, hints=hints(self._database, query, whole, given))

    def saved(self, user: str) -> SavedQueries:
        """The queries that this user keeps by name."""
        return SavedQueries(self._database, user)

    def subgraph(self, table: Table, limit: int | None = None) -> Subgraph:
        """The first `limit` nodes that a result holds or points to, and its relationships between them."""
        found = list(elements(table.rows))
        nodes = {one.element_id: one for one in found if isinstance(one, Node)}
        relationships = {one.element_id: one for one in found if isinstance(one, Relationship)}
        named = (id for one in found for id in ([one.element_id] if isinstance(one, Node) else [one.start, one.end]))
        ids = list(dict.fromkeys(named))
        if missing := [id for id in ids[:limit] if id not in nodes]:
            [[ends]] = self._table(source_of("explorer/nodes"), {"ids": missing}).rows
            nodes.update((node.element_id, node) for node in ends)
        kept = {id: nodes[id] for id in ids[:limit] if id in nodes}
        between = [one for one in relationships.values() if one.start in kept and one.end in kept]
        return Subgraph(list(kept.values()), between, len(kept) < len(ids))

    def around(self, node: str, skip: int, limit: int) -> Subgraph:
        """The next `limit` relationships of the node with this element id."""
        parameters = {"node": node, "skip": skip, "limit": limit + 1}
        table = self._table(source_of("explorer/around"), parameters)
        found = self.subgraph(Table(table.columns, table.rows[:limit]))
        return found._replace(cut=len(table.rows) > limit)

    def _table(self, query: str, parameters: Mapping[str, Any]) -> Table:
        return explore_table(self._database, self._settings, query, parameters)
