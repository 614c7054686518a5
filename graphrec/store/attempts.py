"""Recent attempts at passwords. Clients and names are kept as digests, since a name may be a mistyped password."""

from uuid import uuid4

from graphrec.store.database import Database
from graphrec.store.rows import digest


def admit(database: Database, client: str, name: str, *, seconds: int, per_client: int, per_name: int) -> int | None:
    """Count an attempt, or else give the seconds until the next one is admitted."""
    limits = {"seconds": seconds, "per_client": per_client, "per_name": per_name}
    [row] = database.write("attempts/admit", id=str(uuid4()), client=digest(client), name=digest(name), **limits)
    wait: int | None = row["wait"]
    return wait


def forgive(database: Database, client: str, name: str) -> None:
    database.write("attempts/forgive", client=digest(client), name=digest(name))
