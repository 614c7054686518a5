"""A query's result as Python's own values, within the limits of rows and bytes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import neo4j
import neo4j.graph
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

from graphrec.errors import QueryError
from graphrec.settings import Settings
from graphrec.store.explorer.guard import SECRETS

VALUE_BYTES = 8  # what any value counts for, besides its text
STATES = frozenset({"Changed", "Private"})  # labels that say how a node stands, not what it is


def main_label(labels: Iterable[str]) -> str:
    return min(labels, key=lambda label: (label in STATES, label), default="")


@dataclass(frozen=True, slots=True)
class Node:
    element_id: str
    labels: tuple[str, ...]
    properties: dict[str, Any]

    @property
    def kind(self) -> str:
        return main_label(self.labels)


@dataclass(frozen=True, slots=True)
class Relationship:
    element_id: str
    type: str
    start: str  # the element ids of its ends
    end: str
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Table:
    """A query's result. A path is a list of its nodes and relationships, in the order in which it walks them."""

    columns: tuple[str, ...]
    rows: list[list[Any]]
    seconds: float = 0
    hints: tuple[str, ...] = ()  # about names in the query that the graph lacks


class Subgraph(NamedTuple):
    """Both ends of each relationship are among the nodes. `cut` says whether there is more."""

    nodes: list[Node]
    relationships: list[Relationship]
    cut: bool = False


class Collector:
    """Turns the driver's values into Python's as they arrive, and raises once there are too many."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bytes = 0

    def table(self, result: neo4j.Result) -> Table:
        table, limit = Table(tuple(result.keys()), []), self._settings.cypher_rows
        for record in result:
            if len(table.rows) == limit:
                raise QueryError(f"The result has over {limit:,} rows. Add a LIMIT, or raise the setting cypher_rows.")
            try:
                table.rows.append([self._value(value) for value in record])
            except RecursionError as error:
                raise QueryError("A value in the result is nested too deeply. Return a flatter one.") from error
        return table

    def _value(self, value: Any) -> Any:
        self._count(value)
        match value:
            case neo4j.graph.Node():
                return Node(value.element_id, tuple(sorted(value.labels)), self._properties(value))
            case neo4j.graph.Relationship():
                start, end = (node.element_id for node in value.nodes if node is not None)
                return Relationship(value.element_id, value.type, start, end, self._properties(value))
            case neo4j.graph.Path():
                steps = zip(value.relationships, value.nodes[1:], strict=True)
                return self._value([value.start_node, *(element for step in steps for element in step)])
            case Date() | DateTime() | Time():
                return value.to_native()
            case Duration(months=0):
                return timedelta(value.days, value.seconds, value.nanoseconds / 1000)
            case Duration():  # A month has no fixed length.
                return value.iso_format()
            case Point():
                return {"srid": value.srid, **dict(zip("xyz", value, strict=False))}
            case Vector():
                return self._value(value.to_native())
            case UUID():
                return str(value)
            case list():
                return [self._value(element) for element in value]
            case dict():  # `properties(user)` is a map like any other.
                return {self._value(key): self._value(part) for key, part in value.items() if key not in SECRETS}
        return value

    def _properties(self, entity: neo4j.graph.Entity) -> Any:
        return self._value({key: value for key, value in entity.items() if not key.startswith("_")})

    def _count(self, value: Any) -> None:
        content = value.encode() if isinstance(value, str) else value
        self._bytes += VALUE_BYTES + (len(content) if isinstance(content, bytes | bytearray) else 0)
        if self._bytes > (limit := self._settings.cypher_bytes):
            raise QueryError(f"The result has over {limit:,} bytes. Return less, or raise the setting cypher_bytes.")


def plain(value: Any) -> Any:
    """With nodes and relationships as their properties."""
    match value:
        case Node() | Relationship():
            return value.properties
        case list():
            return [plain(element) for element in value]
        case dict():
            return {key: plain(part) for key, part in value.items()}
    return value
