"""Lists of ids that one web worker keeps, and any other may be asked for."""

from collections.abc import Iterable

from graphrec.store.database import Database
from graphrec.store.rows import digest

KEPT_SECONDS = 3600


def keep(database: Database, user: str, token: str, ids: Iterable[str]) -> None:
    database.write("keepsakes/keep", key=digest(user, token), ids=list(ids), seconds=KEPT_SECONDS)


def find(database: Database, user: str, token: str) -> frozenset[str]:
    return frozenset(id for row in database.read("keepsakes/find", key=digest(user, token)) for id in row["ids"])
