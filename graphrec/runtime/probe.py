"""How the keeper asks whether its server works."""

import math
import time
from contextlib import suppress
from enum import Enum, auto
from typing import Self

import neo4j
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from graphrec.runtime.folder import HOST, USERNAME, ServerFolder

PAUSE = 1.0  # seconds between two questions to a server that is up


class Health(Enum):
    WELL = auto()
    SILENT = auto()
    REFUSING = auto()  # the password
    FAILED = (
        auto()
    )  # After a failed write, as on a full disk, Neo4j runs on but refuses all work until it is restarted.


class Probe:
    def __init__(self, folder: ServerFolder) -> None:
        self._driver = neo4j.GraphDatabase.driver(
            f"bolt://{HOST}:{folder.port.read_text()}",
            auth=(USERNAME, folder.password.read_text().strip()),
            connection_acquisition_timeout=5,
        )
        self._due = 0.0
        self.complaint = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._driver.close()

    def health(self) -> Health:
        try:
            self._ask("neo4j", "RETURN 1")
        except AuthError:
            return Health.REFUSING
        except DatabaseUnavailable:
            # A store that cannot be opened leaves the server running without it.
            with suppress(DriverError, Neo4jError):
                self.complaint = self._ask("system", "SHOW DATABASE neo4j YIELD statusMessage")
        except Neo4jError as error:
            if error.code == "Neo.DatabaseError.Transaction.TransactionStartFailed":
                self.complaint = "its database has failed"
        except DriverError:
            pass
        else:
            return Health.WELL
        return Health.FAILED if self.complaint else Health.SILENT

    def has_failed(self) -> bool:
        if time.monotonic() < self._due:
            return False
        health = self.health()
        # Repeating a wrong password would lock everyone out.
        self._due = math.inf if health is Health.REFUSING else time.monotonic() + PAUSE
        return health is Health.FAILED

    def _ask(self, database: str, query: str) -> str:
        with self._driver.session(database=database) as session:
            return "".join(str(row[0]) for row in session.run(query)).partition("\n")[0]
