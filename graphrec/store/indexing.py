"""Lists the items that the candidate index is to take in."""

from typing import NamedTuple

from graphrec.store.database import Database


class ItemVersion(NamedTuple):
    """`serial` rises whenever the item's annotations are written."""

    id: str
    node: int
    serial: int


def by_id(database: Database, after: str, limit: int) -> list[ItemVersion]:
    return list(map(ItemVersion._make, database.read("indexing/by_id", after=after, limit=limit)[0]["versions"]))


def by_serial(database: Database, first: int, last: int) -> list[ItemVersion]:
    return list(map(ItemVersion._make, database.read("indexing/by_serial", first=first, last=last)[0]["versions"]))
