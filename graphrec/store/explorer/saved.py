"""The queries that a user keeps by name."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from graphrec import checks
from graphrec.errors import InputError, NotFoundError
from graphrec.store.database import Database
from graphrec.store.explorer.guard import MAX_QUERY, check_length


class SavedQuery(NamedTuple):
    name: str
    query: str
    parameters: dict[str, Any]


class SavedQueries:
    def __init__(self, database: Database, user: str) -> None:
        self._database, self._user = database, checks.user_name(user)

    def save(self, name: str, query: str, parameters: Mapping[str, Any] | None = None) -> SavedQuery:
        """Keep a query with the usual values of its parameters, in place of any other of this name."""
        saved = SavedQuery(checks.short_text(name, "A query's name", 100), query, dict(parameters or {}))
        check_length(query)
        try:
            written = json.dumps(saved.parameters, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"The parameters cannot be saved ({error}). Give values that JSON can hold.") from error
        if len(written) > MAX_QUERY:
            raise InputError(f"Saved parameters can take at most {MAX_QUERY:,} characters. Give the rest when it runs.")
        self._database.write("explorer/save_query", user=self._user, name=saved.name, query=query, parameters=written)
        return saved

    def get(self, name: str) -> SavedQuery:
        for saved in self.list():
            if saved.name == name:
                return saved
        raise NotFoundError(f"{self._user} has no saved query called {str(name)[:100]!r}. Save it first.")

    def remove(self, name: str) -> SavedQuery:
        removed = self.get(name)
        self._database.write("explorer/remove_query", user=self._user, name=name)
        return removed

    def list(self) -> list[SavedQuery]:
        rows = self._database.read("explorer/saved_queries", user=self._user)
        return [SavedQuery(name, query, json.loads(parameters)) for name, query, parameters in rows]
