"""Lists the items that are to be sketched."""

from typing import NamedTuple

from graphrec.store.database import Database


class Stamp(NamedTuple):
    """`serial` rises whenever the item's annotations are written."""

    id: str
    node: int
    serial: int


def by_id(database: Database, after: str, limit: int) -> list[Stamp]:
    return list(map(Stamp._make, database.read("sketches/by_id", after=after, limit=limit)[0]["stamps"]))


def by_serial(database: Database, first: int, last: int) -> list[Stamp]:
    return list(map(Stamp._make, database.read("sketches/by_serial", first=first, last=last)[0]["stamps"]))
