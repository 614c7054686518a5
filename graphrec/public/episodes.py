"""`user.episodes`: how far the user has got in a podcast or a video."""

from graphrec import checks
from graphrec.errors import NotFoundError
from graphrec.public.base import UserScoped
from graphrec.store import episodes

LONGEST = 1_000_000  # seconds


class Episodes(UserScoped[str | None]):
    def position(self, item_id: str) -> float:
        """In seconds. It is 0 for an episode that was not begun, or was finished."""
        return episodes.position(self._database, self._user, str(item_id))

    def set_position(self, item_id: str, seconds: float) -> None:
        seconds = checks.number(seconds, "The position in seconds", 0, LONGEST)
        if not episodes.set_position(self._database, self._writer, str(item_id), seconds):
            raise NotFoundError(f"There is no item with the id {str(item_id)[:100]!r}.")
