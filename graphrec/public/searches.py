"""A user's saved searches."""

from collections.abc import Iterable, Mapping
from datetime import time
from typing import Literal

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.public.base import UserScoped
from graphrec.query.syntax import parse
from graphrec.ranking.filters import Filters, Moment, Subjects, moment
from graphrec.ranking.selection import checked
from graphrec.store import inbox
from graphrec.store.inbox import SavedSearch

__all__ = ["SavedSearch", "SavedSearches"]


class SavedSearches(UserScoped[str]):
    def save(
        self,
        name: str,
        query: str,
        *,
        section: str | None = None,
        use: Iterable[str] | None = None,
        weights: Mapping[str, float] | None = None,
        source: str | None = None,
        about: Subjects = None,
        since: Moment = None,
        until: Moment = None,
        order: Literal["rank", "date"] = "rank",
        correct: bool = True,
    ) -> SavedSearch:
        """Keep a search with its arguments, in place of any other of this name."""
        name, query = checks.short_text(name, "A search's name", 100), checks.short_text(query, "A saved search")
        # A search that could not be run is refused now.
        requester = self._requester(use, weights)
        Filters(about=about, order=order).resolved(requester.user)
        checked(requester.user, parse(query))
        first, last = moment(since, time.min), moment(until, time.max)
        options = {
            "section": checks.short_text(section, "A section") if section else None,
            "use": None if use is None else sorted(requester.use),
            "weights": dict(weights) if weights else None,
            "source": checks.short_text(source, "A source", 4000) if source else None,
            "about": about or None,
            "since": first and str(since),
            "until": last and str(until),
            "order": None if order == "rank" else order,
            "correct": None if correct else False,
        }
        search = SavedSearch(name, query, {option: value for option, value in options.items() if value is not None})
        inbox.save_search(self._database, self._user, search)
        return search

    def remove(self, name: str) -> None:
        if not inbox.forget_search(self._database, self._user, checks.short_text(name, "A search's name", 100)):
            raise NotFoundError(f"{self._user} has no saved search called {name!r}. The list shows those there are.")

    def get(self, name: str) -> SavedSearch:
        for saved in self.list():
            if saved.name == name:
                return saved
        raise NotFoundError(f"{self._user} has no saved search called {name[:100]!r}. Save it first.")

    def list(self) -> list[SavedSearch]:
        return inbox.searches(self._database, self._user)
