"""Users' queries take turns, so that together they hold no more of Neo4j than one core and one transaction's memory."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import takewhile
from uuid import uuid4

import neo4j

from graphrec.errors import QueryError
from graphrec.store.queries import query

PAUSE_SECONDS = 0.02
# Each query that waits holds one of the web server's threads, so only a few may wait for a slow one.
SLOW_SECONDS = 1
MAX_AHEAD = 2


@contextmanager
def queued_transaction(session: neo4j.Session, seconds: float) -> Iterator[neo4j.Transaction]:
    """A transaction, once all that were begun before it have ended. It is rolled back."""
    ticket = uuid4().hex
    with closing(session.begin_transaction({"graphrec_explorer": ticket}, seconds)) as transaction:
        while ahead := _ahead(transaction, ticket):
            if ahead[0] > seconds or (ahead[0] > SLOW_SECONDS and len(ahead) > MAX_AHEAD):
                raise QueryError("Another query is still running, and they take turns. Try again in a moment.")
            time.sleep(PAUSE_SECONDS)
        yield transaction


def _ahead(transaction: neo4j.Transaction, ticket: str) -> list[float]:
    """For how many seconds each of the earlier transactions has been open."""
    running = list(transaction.run(query("explorer/running")))
    return [row["seconds"] for row in takewhile(lambda row: row["ticket"] != ticket, running)]
