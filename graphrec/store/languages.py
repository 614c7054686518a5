"""The languages that a graph has items in."""

from collections.abc import Iterable

from graphrec.store.database import Database


def recent(database: Database, limit: int) -> list[str]:
    return list(database.read("languages/recent", limit=limit)[0]["languages"])


def add(database: Database, languages: Iterable[str]) -> None:
    database.write("languages/add", languages=list(languages))
