"""`graph.health`: keeps requests from hanging when Neo4j does. The driver waits two minutes for a paused server."""

from collections.abc import Callable
from concurrent.futures import Future, wait

from graphrec.engine import Engine
from graphrec.errors import DatabaseError
from graphrec.runtime.threads import in_thread

ANSWER_SECONDS = 3.5
RECHECK_SECONDS = 1


class Health:
    def __init__(self, engine: Engine) -> None:
        self._database, self._server = engine.database, engine.server
        self._overdue: Future[None] | None = None

    def check(self) -> None:
        """Fail, without retries, unless Neo4j does work. While an earlier check still waits, fail at once."""
        if self._overdue is None or self._overdue.done():
            answer = in_thread(self._ask)
            if wait([answer], ANSWER_SECONDS).done:
                return answer.result()
            self._overdue = answer
        raise DatabaseError("Neo4j is not answering.")

    def run[T](self, work: Callable[[], T]) -> T:
        """Wait for the work for as long as Neo4j answers."""
        outcome = in_thread(work)
        while not wait([outcome], RECHECK_SECONDS).done:
            self.check()
        return outcome.result()

    def disk_is_full(self) -> bool:
        return bool(self._server and self._server.lacks_room())

    def _ask(self) -> None:
        if self._database.routed:
            self._database.synchronise()
        self._database.ping()
