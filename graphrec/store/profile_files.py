"""Reads one user's part of the graph for an export, adds an import to it, and erases it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import uuid4

from graphrec.store.database import Database
from graphrec.store.queries import query
from graphrec.store.rows import batched

BATCH = 5000


def export(database: Database, user: str) -> dict[str, Any] | None:
    for row in database.read("profile_files/export", user=user, section=None):
        found: dict[str, Any] = _plain(dict(row))
        for search in found["saved_searches"]:
            search["options"] = json.loads(search["options"])
        for saved in found["saved_queries"]:
            saved["parameters"] = json.loads(saved["parameters"])
        return found
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items() if part is not None}
    if isinstance(value, list):
        return [_plain(part) for part in value]
    return value.to_native() if hasattr(value, "to_native") else value


def add_searches(database: Database, user: str, searches: Iterable[Mapping[str, Any]]) -> None:
    for batch in batched(searches, BATCH):
        database.write("profile_files/add_searches", user=user, searches=batch)


def add_marks(database: Database, user: str, marks: Iterable[Mapping[str, Any]]) -> None:
    for batch in batched(marks, BATCH):
        database.write("profile_files/add_marks", user=user, section=None, marks=batch)


def erase(database: Database, user: str) -> bool:
    """Remove a user as accounts do, but keep the login. False if there is no such user."""
    discarded = str(uuid4())
    with database.transaction() as transaction:
        transaction.run(query("profile_files/split_off_login"), user=user, discarded=discarded)
        return bool(list(transaction.run(query("accounts/remove"), user=discarded)))
