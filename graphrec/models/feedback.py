"""Where models get what readers did, and keep what was learned from it: the graph, or an experiment's memory."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from graphrec.store import community, rules, users
from graphrec.store.community import Member, Opens
from graphrec.store.database import Database
from graphrec.store.revisions import Revisions, current_revisions
from graphrec.store.rules import StoredTheory
from graphrec.store.users import History


class FeedbackSource(Protocol):
    is_stored: ClassVar[bool] = False  # in the graph, so that any query can read it

    def revisions(self, user: str | None) -> Revisions: ...

    def history(self, user: str) -> History: ...

    def members(self) -> list[Member]:
        """Every reader whose feedback others may learn from."""

    def opens(self, user: str | None, ids: list[str], now: float, half_life: float) -> dict[str, Opens]:
        """For those of the items that a few readers besides this user have met lately."""

    def theory(self, user: str) -> StoredTheory: ...

    def save_theory(self, user: str, learned: StoredTheory) -> StoredTheory:
        """Replace the learned rules, and return all that the user now has."""

    def collaborative_model(self, settings: str) -> bytes | None:
        """The model that was saved under this digest of its settings."""

    def save_collaborative_model(self, settings: str, model: bytes) -> None: ...


@dataclass(frozen=True)
class GraphFeedback(FeedbackSource):
    is_stored = True
    database: Database

    def revisions(self, user: str | None) -> Revisions:
        return current_revisions(self.database, user)

    def history(self, user: str) -> History:
        return users.history(self.database, user)

    def members(self) -> list[Member]:
        return community.members(self.database)

    def opens(self, user: str | None, ids: list[str], now: float, half_life: float) -> dict[str, Opens]:
        return community.opens(self.database, user, ids, now, half_life)

    def theory(self, user: str) -> StoredTheory:
        return rules.stored(self.database, user)

    def save_theory(self, user: str, learned: StoredTheory) -> StoredTheory:
        return rules.save_theory(self.database, user, learned)

    def collaborative_model(self, settings: str) -> bytes | None:
        return community.load_model(self.database, settings)

    def save_collaborative_model(self, settings: str, model: bytes) -> None:
        community.save_model(self.database, settings, model)
