"""Lists of ids that are too long for an address or a cookie, each kept for one user under a short token."""

import secrets
import threading
from collections.abc import Iterable

from graphrec.engine import Engine
from graphrec.store import keepsakes

REMEMBERED = 1000  # lists


class Keepsakes:
    """A lone server keeps them in memory. Web workers store them too, since the next request may go to another."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lists: dict[tuple[str, str], frozenset[str]] = {}
        self._lock = threading.Lock()

    def keep(self, name: str, ids: Iterable[str]) -> str:
        token, kept = secrets.token_urlsafe(6), frozenset(ids)
        if self._shared:
            keepsakes.keep(self._engine.database, name, f"ids {token}", list(kept))
        with self._lock:
            self._lists[name, token] = kept
            if len(self._lists) > REMEMBERED:
                del self._lists[next(iter(self._lists))]
        return token

    def find(self, name: str, token: str) -> frozenset[str]:
        """Empty if the token is another user's, or has been forgotten."""
        found = self._lists.get((name, token), frozenset())
        if token and not found and self._shared:
            return frozenset(keepsakes.find(self._engine.database, name, f"ids {token}") or ())
        return found

    @property
    def _shared(self) -> bool:
        queue = self._engine.background.queue
        return not self._engine.server or bool(queue and not queue.working)
