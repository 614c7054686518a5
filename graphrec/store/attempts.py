"""Recent attempts at passwords."""

from collections.abc import Mapping
from uuid import uuid4

from graphrec.store.database import Database


def admit(database: Database, client: str, name: str, seconds: int, limits: Mapping[str, int]) -> int | None:
    """Count an attempt, or else give the seconds until the next one is admitted."""
    [row] = database.write("attempts/admit", id=str(uuid4()), client=client, name=name, seconds=seconds, limits=limits)
    wait: int | None = row["wait"]
    return wait


def reset(database: Database, client: str, name: str) -> None:
    database.write("attempts/reset", client=client, name=name)
