"""How the supervisor asks whether its server works."""

import math
import time
from contextlib import suppress
from enum import Enum, auto
from threading import Event, Thread
from typing import Self

import neo4j
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from graphrec.runtime.folder import HOST, USERNAME, ServerFolder

PAUSE = 1.0  # seconds between two questions to a server that is up
HANG_LIMIT = 60.0  # seconds for which it may be silent, or go on with an explorer's query that it was told to stop
TERMINATED = """
SHOW TRANSACTIONS YIELD metaData, status
WHERE metaData.graphrec_explorer IS NOT NULL AND status STARTS WITH 'Terminated' RETURN status
"""


class Health(Enum):
    WELL = auto()
    SILENT = auto()
    REFUSING = auto()  # the password
    FAILED = auto()  # After a failed write, as on a full disk, Neo4j refuses all work until it is restarted.


class Probe:
    def __init__(self, folder: ServerFolder) -> None:
        self._driver = neo4j.GraphDatabase.driver(
            f"bolt://{HOST}:{folder.port.read_text()}",
            auth=(USERNAME, folder.password.read_text().strip()),
            connection_acquisition_timeout=5,
        )
        self._closed = Event()
        self._deadline = math.inf
        self.complaint = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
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

    def watch(self) -> None:
        """Keep asking, in a thread, since a server that hangs holds up whoever asks it."""
        self._deadline = time.monotonic() + HANG_LIMIT
        Thread(target=self._keep_asking, daemon=True).start()

    def has_failed(self) -> bool:
        """Whether only a restart will help the server that is watched."""
        return time.monotonic() > self._deadline

    def _keep_asking(self) -> None:
        while not self._closed.wait(PAUSE):
            match self.health():
                case Health.WELL:
                    with suppress(DriverError, Neo4jError):
                        if not self._ask("neo4j", TERMINATED):
                            self._deadline = time.monotonic() + HANG_LIMIT
                case Health.FAILED:
                    self._deadline = -math.inf
                case Health.REFUSING:  # Repeating a wrong password would lock everyone out.
                    self._deadline = math.inf
                    return

    def _ask(self, database: str, query: str) -> str:
        with self._driver.session(database=database) as session:
            return "".join(str(row[0]) for row in session.run(query)).partition("\n")[0]
