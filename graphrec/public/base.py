"""What `User` and its parts, such as `user.inbox` and `user.mutes`, have in common."""

from graphrec import checks
from graphrec.engine import Engine
from graphrec.profiles.reader import Reader
from graphrec.ranking.filters import view_of
from graphrec.ranking.ranker import Options
from graphrec.signals import Request
from graphrec.store.retrieval import View


class UserScoped[Name: str | None]:
    """Acts for one user. A visitor, whose name is None, can only read."""

    def __init__(self, engine: Engine, user: Name) -> None:
        self._engine, self._database, self._user = engine, engine.database, user

    @property
    def _writer(self) -> str:
        return checks.user_name(self._user)

    def _reader(self) -> Reader:
        return self._engine.ranker.readers.get(self._user)

    def _request(self, options: Options | None = None) -> Request:
        return self._engine.ranker.request(self._user, options or Options())

    def _view(self) -> View:
        """The items that the user may see and has not muted."""
        return view_of([self._request()], None)
