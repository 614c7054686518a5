"""Runs users' own Cypher: read-only, one query at a time, and bounded in time, rows and bytes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from neo4j.exceptions import AuthError, BrokenRecordError, DatabaseUnavailable, Neo4jError

from graphrec.errors import QueryError
from graphrec.runtime.threads import in_thread
from graphrec.settings import Settings
from graphrec.store.database import Database
from graphrec.store.explorer.guard import ONLY_READING, check_plan, check_text, language
from graphrec.store.explorer.queue import queued_transaction
from graphrec.store.explorer.results import Collector, Table, plain


def explore(database: Database, settings: Settings, query: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows as dictionaries of plain values, with nodes and relationships as their properties."""
    table = explore_table(database, settings, query, parameters)
    return [dict(zip(table.columns, map(plain, row), strict=True)) for row in table.rows]


def explore_table(database: Database, settings: Settings, query: str, parameters: Mapping[str, Any]) -> Table:
    """The result with its columns, and with nodes and relationships whole, so that it can be drawn."""
    check_text(query, parameters)
    try:
        # Neo4j's timeout does not interrupt a single long expression, so the client keeps a deadline too.
        return in_thread(lambda: _run(database, settings, query, dict(parameters))).result(settings.cypher_seconds)
    except TimeoutError:
        raise _too_slow(settings) from None


def _run(database: Database, settings: Settings, query: str, parameters: dict[str, Any]) -> Table:
    with (
        database.translated(),
        _blaming_the_query(settings),
        database.session() as session,
        queued_transaction(session, settings.cypher_seconds) as transaction,
    ):
        check_plan(transaction.run(f"{language(query)} EXPLAIN\n{query}", parameters).consume())
        return Collector(settings).table(transaction.run(f"{language(query)}\n{query}", parameters))


@contextmanager
def _blaming_the_query(settings: Settings) -> Iterator[None]:
    try:
        yield
    except AuthError, DatabaseUnavailable, UnicodeError:
        raise
    except Neo4jError as error:
        code = error.code or ""
        if "TransactionTimedOut" in code:
            raise _too_slow(settings) from error
        if "ForbiddenDueToTransactionType" in code:
            raise QueryError(ONLY_READING) from error
        if "Memory" in code:
            raise QueryError("The query needs more memory than Neo4j can spare. Narrow it, or collect less.") from error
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
