"""Runs users' own Cypher: read-only, and bounded in time, rows and bytes.

A READ transaction refuses writes, but still fetches addresses, shows settings and ends other transactions.
So Neo4j plans each query first, and the plan decides whether it runs.
"""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from threading import Thread
from typing import Any

import neo4j
import neo4j.graph
from neo4j.exceptions import AuthError, BrokenRecordError, DatabaseUnavailable, Neo4jError
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from graphrec.errors import QueryError
from graphrec.settings import Settings
from graphrec.store.database import Database

MAX_QUERY = 100_000  # characters
VALUE_BYTES = 8  # what any value counts for, besides its text

REFUSED_OPERATORS = {
    "LoadCSV": "LOAD CSV",
    "ShowSettings": "SHOW SETTINGS",
    "ShowTransactions": "SHOW TRANSACTIONS",
    "TerminateTransactions": "TERMINATE TRANSACTIONS",
}
ALLOWED_PROCEDURES = (
    "db.labels",
    "db.relationshipTypes",
    "db.propertyKeys",
    "db.schema.visualization",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
)

# What may stand before a query, up to an option that conflicts with ours.
_CONFLICTING_OPTION = re.compile(
    r"(?:\s|//[^\n]*|/\*.*?\*/|CYPHER\b|5\b|\w+\s*=\s*\w+)*+(PROFILE|EXPLAIN|25)\b", re.IGNORECASE | re.DOTALL
)
_NESTED_CALL = re.compile(r"\b(?:CALL |Resolved\w*Call\()([^\s({]+)\(")
# A query can still reach these by a computed name, so what they hold is of no use without the home's keys.
_SECRETS = ("_password", "_stamp", "_hash")
_NAMED_SECRET = re.compile(rf"[.(]({'|'.join(_SECRETS)})\b")  # as a plan writes a property, or an index on it


@dataclass(frozen=True, slots=True)
class Node:
    element_id: str
    labels: tuple[str, ...]
    properties: dict[str, Any]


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


def explore(database: Database, settings: Settings, query: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows as dictionaries of plain values, with nodes and relationships as their properties."""
    table = explore_table(database, settings, query, parameters)
    return [dict(zip(table.columns, map(_plain, row), strict=True)) for row in table.rows]


def explore_table(database: Database, settings: Settings, query: str, parameters: Mapping[str, Any]) -> Table:
    """The result with its columns, and with nodes and relationships whole, so that it can be drawn."""
    _check_text(query)
    answer: Future[Table] = Future()

    def work() -> None:
        try:
            answer.set_result(_run(database, settings, query, dict(parameters)))
        except Exception as error:
            answer.set_exception(error)

    # Neo4j's timeout does not interrupt a single long expression, so the client keeps a deadline too.
    Thread(target=work, name="explorer", daemon=True).start()
    try:
        return answer.result(settings.cypher_seconds)
    except TimeoutError:
        raise _too_slow(settings) from None


def _run(database: Database, settings: Settings, query: str, parameters: dict[str, Any]) -> Table:
    with (
        database.translated(),
        _blaming_the_query(settings),
        database.session() as session,
        closing(session.begin_transaction(timeout=settings.cypher_seconds)) as transaction,  # Closing rolls back.
    ):
        _check_plan(transaction.run(f"CYPHER 5 EXPLAIN\n{query}", parameters).consume())
        return _Collector(settings).table(transaction.run(f"CYPHER 5\n{query}", parameters))


def _check_text(query: str) -> None:
    if not isinstance(query, str) or not query.strip() or len(query) > MAX_QUERY:
        raise QueryError(f"A query must be a text of 1 to {MAX_QUERY:,} characters.")
    if found := _CONFLICTING_OPTION.match(query):
        if found[1] == "25":
            raise QueryError("Queries run as Cypher 5. Leave out CYPHER 25.")
        raise QueryError(f"Query plans are not shown here. Leave out {found[1].upper()}, or use another Neo4j client.")


def _check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise QueryError("Only queries that read the graph can run here. To change or manage it, use a Neo4j client.")
    steps = [summary.plan]
    while steps:
        step = steps.pop()
        steps += step.get("children", [])
        _check_step(step["operatorType"].partition("@")[0], step.get("args", {}).get("Details", ""))


def _check_step(operator: str, details: str) -> None:
    if secret := _NAMED_SECRET.search(details):
        raise QueryError(f"The property {secret[1]} is secret. Leave it out.")
    # A subquery inside an expression gets no operators of its own, and shows only in the details.
    nested = details.partition("{")[2]
    if refused := "LOAD CSV" if "LOAD CSV " in nested else REFUSED_OPERATORS.get(operator):
        raise QueryError(f"{refused} cannot run here. Query only what the graph holds.")
    called = [details.partition("(")[0]] if operator == "ProcedureCall" else []
    for name in called + _NESTED_CALL.findall(nested):
        if name not in ALLOWED_PROCEDURES:
            raise QueryError(f"The procedure {name} cannot run here. These can: {', '.join(ALLOWED_PROCEDURES)}.")


@contextmanager
def _blaming_the_query(settings: Settings) -> Iterator[None]:
    try:
        yield
    except AuthError, DatabaseUnavailable, UnicodeError:
        raise
    except Neo4jError as error:
        if "TransactionTimedOut" in (error.code or ""):
            raise _too_slow(settings) from error
        raise QueryError(f"Neo4j refused the query: {_complaint(error)}") from error
    except BrokenRecordError as error:
        raise QueryError("The result holds a value that Python cannot. Return it with toString().") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise QueryError(f"A value cannot pass between Python and Neo4j: {error}. Give it as text.") from error


def _complaint(error: Neo4jError) -> str:
    """Neo4j's message on one line, without its copy of the query, and with lines counted as the user sees them."""
    message = error.message or ""
    if place := re.search(r"\(line (\d+), column (\d+) \(offset: \d+\)\)", message):
        line = int(place[1]) - 1
        message = message[: place.start()] + (f"(line {line}, column {place[2]})" if line else "")
    return " ".join(message.split())


def _too_slow(settings: Settings) -> QueryError:
    return QueryError(
        f"The query took over {settings.cypher_seconds:g} seconds. Narrow it, or raise the setting cypher_seconds."
    )


class _Collector:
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
            case list():
                return [self._value(element) for element in value]
            case dict():  # `properties(user)` is a map like any other.
                return {self._value(key): self._value(part) for key, part in value.items() if key not in _SECRETS}
        return value

    def _properties(self, entity: neo4j.graph.Entity) -> Any:
        return self._value({key: value for key, value in entity.items() if not key.startswith("_")})

    def _count(self, value: Any) -> None:
        content = value.encode() if isinstance(value, str) else value
        self._bytes += VALUE_BYTES + (len(content) if isinstance(content, bytes | bytearray) else 0)
        if self._bytes > (limit := self._settings.cypher_bytes):
            raise QueryError(f"The result has over {limit:,} bytes. Return less, or raise the setting cypher_bytes.")


def _plain(value: Any) -> Any:
    match value:
        case Node() | Relationship():
            return value.properties
        case list():
            return [_plain(element) for element in value]
        case dict():
            return {key: _plain(part) for key, part in value.items()}
    return value
