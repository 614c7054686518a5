"""The connection to Neo4j. The driver's errors become graphrec's here, and nowhere else."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from copy import copy
from typing import Any

import neo4j
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
    TransientError,
)

from graphrec.errors import DatabaseError, InputError
from graphrec.runtime.server import PrivateServer
from graphrec.store.queries import query

Row = neo4j.Record

# Without a handler, Python would print each of the driver's retries ahead of our one line.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

_PASSING = (ServiceUnavailable, SessionExpired, TransientError)


class Database:
    def __init__(
        self, uri: str, username: str, password: str, name: str | None = None, private: PrivateServer | None = None
    ) -> None:
        self.uri = uri
        self.name = name
        self._private = private
        self._rolling_back = False
        try:
            self.driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(username, password),
                resolver=private.resolve if private else lambda address: [address],
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=5,
                max_transaction_retry_time=10,
            )
        except (ConfigurationError, ValueError) as error:
            raise DatabaseError("NEO4J_URI is not a Neo4j address. Write it as neo4j://host:7687.") from error
        # Making a session costs a tenth of a small read, so they are used again. An idle one holds no connection.
        self._idle: list[neo4j.Session] = []

    @property
    def routed(self) -> bool:
        """Whether reads may go to a server that lags behind the one that takes the writes."""
        return self.uri.startswith("neo4j")

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run the named query of cypher/ in a read transaction."""
        try:
            session = self._idle.pop()
        except IndexError:
            session = self.session(fetch_size=-1)
        try:
            rows = list(session.run(query(name), parameters))
        except BaseException as error:
            with self.translated():
                session.close()
                if not isinstance(error, _PASSING):
                    raise
            # A managed transaction takes three trips to the server, so it is kept for when one trip has failed.
            return self.run(query(name), parameters, neo4j.RoutingControl.READ)
        self._idle.append(session)
        return rows

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run the named query in a write transaction. It may be retried, so it must be safe to repeat."""
        if not self._rolling_back:
            return self.run(query(name), parameters)
        with (
            self.translated(),
            self.session(neo4j.WRITE_ACCESS) as session,
            closing(session.begin_transaction()) as trial,
        ):
            return list(trial.run(query(name), parameters))

    def dry_run(self) -> Database:
        """The same connection, but each `write` is rolled back once it has said what it did."""
        database = copy(self)
        database._rolling_back = True
        return database

    def write_batches(self, name: str, limit: int, /, **parameters: Any) -> None:
        """Repeat a write that takes on `limit` things at a time, until it has `found` none."""
        while self.write(name, limit=limit, **parameters)[0]["found"]:
            pass

    def run(
        self, text: str, parameters: dict[str, Any], routing: neo4j.RoutingControl = neo4j.RoutingControl.WRITE
    ) -> list[Row]:
        with self.translated():
            rows: list[Row] = self.driver.execute_query(
                text, parameters, routing_=routing, database_=self.name, result_transformer_=list
            )
            return rows

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """The rows of a read query, fetched as they are consumed."""
        with self.translated(), self.session() as session:
            yield from session.run(query(name), parameters)

    @contextmanager
    def transaction(self) -> Iterator[neo4j.Transaction]:
        """A write transaction for several queries. It is not retried."""
        with self.translated(), self.session(neo4j.WRITE_ACCESS) as session, session.begin_transaction() as writing:
            yield writing

    def session(self, access: str = neo4j.READ_ACCESS, fetch_size: int = 1000) -> neo4j.Session:
        """A session that sees every write made through this object."""
        return self.driver.session(
            database=self.name,
            default_access_mode=access,
            fetch_size=fetch_size,
            bookmark_manager=self.driver.execute_query_bookmark_manager if self.routed else None,
        )

    def synchronise(self) -> None:
        """Have later reads see all that any process has written so far. Fail at once if no server answers.

        A write session goes to a cluster's leader, and brings back a bookmark that the other servers then wait for.
        """
        if self.routed:
            with self.translated(), suppress(*_PASSING), self.session(neo4j.WRITE_ACCESS) as session:
                session.run(query("graph/latest")).consume()
                return
        self.check()
        if self.routed:  # The cluster is there, and may be choosing a leader.
            self.write("graph/latest")

    def check(self) -> None:
        """Fail at once, without retries, if the server cannot be used."""
        with self.translated():
            self.driver.verify_connectivity()

    def ping(self) -> None:
        """Fail at once, without retries, unless the server answers a query."""
        with self.translated(), self.session() as session:
            session.run(query("graph/latest")).consume()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self.driver.close()

    @contextmanager
    def translated(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            refusal = f"Neo4j at {self.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            raise DatabaseError(self._private.refusal() if self._private else refusal) from error
        except Neo4jError as error:
            cause = (error.message or error.code or "").partition("\n")[0]
            raise self._failure(f"Neo4j refused the work: {cause}") from error
        except (DriverError, OSError) as error:
            raise self._failure(f"Neo4j at {self.uri} cannot be reached. Check that it is running.") from error
        except UnicodeEncodeError as error:
            raise InputError("The text holds bytes that are not valid Unicode. Give it as UTF-8.") from error

    def _failure(self, symptom: str) -> DatabaseError:
        return DatabaseError((self._private and self._private.trouble()) or symptom)
