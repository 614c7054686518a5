"""What `User` and its parts, such as `user.inbox` and `user.mutes`, have in common."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal, TypedDict

from graphrec import checks
from graphrec.engine import Engine
from graphrec.models.cache import UserLoader
from graphrec.ranking.filters import Moment, Subjects, view_of
from graphrec.ranking.requester import Requester
from graphrec.store.retrieval import View

type Toggles = Iterable[str] | None
type Weights = Mapping[str, float] | None


class FilterOptions(TypedDict, total=False):
    """What narrows a list. For its next page, `exclude` the ids shown."""

    source: str | None
    about: Subjects
    since: Moment
    until: Moment
    exclude: Iterable[str]
    include_read: bool
    correct: bool  # false insists on a spelling that no item has


class SearchOptions(FilterOptions, total=False):
    order: Literal["rank", "date"]


class UserScoped[Name: str | None]:
    """Acts for one user. A visitor, whose name is None, can only read."""

    def __init__(self, engine: Engine, user: Name) -> None:
        self._engine, self._database, self._user = engine, engine.database, user

    @property
    def _writer(self) -> str:
        return checks.user_name(self._user)

    def _reader(self, at: datetime | None = None) -> UserLoader:
        return self._engine.ranker.user(self._user, at)

    def _requester(self, use: Toggles = None, weights: Weights = None, at: datetime | None = None) -> Requester:
        return self._engine.ranker.requester(self._user, use, weights, at)

    def _view(self) -> View:
        """The items that the user may see and has not muted."""
        return view_of(self._reader())
