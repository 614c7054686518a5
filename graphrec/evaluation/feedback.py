"""The feedback that an experiment runs on: the graph's own, or a file's, which is never stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from graphrec import checks
from graphrec.evaluation.memory import Follows
from graphrec.ingest.feedback import VERDICTS
from graphrec.model import Event, Rating, Skip
from graphrec.store import users
from graphrec.store.community import Interaction, all_feedback
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref, View
from graphrec.store.users import Feedback, History


@dataclass
class FeedbackLog:
    """Everything that the readers did. Readers in a file have stated nothing."""

    database: Database
    interactions: list[Interaction] = field(default_factory=list)
    follows: Follows = field(default_factory=dict)  # has each of the graph's users, if the interactions are theirs
    skipped: list[Skip] = field(default_factory=list)
    _stated: dict[str, History] = field(default_factory=dict)

    @classmethod
    def stored(cls, database: Database) -> FeedbackLog:
        rows = list(all_feedback(database))
        return cls(database, [one for *_, done in rows for one in done], {user: follows for user, follows, _ in rows})

    @classmethod
    def given(cls, database: Database, rows: Iterable[tuple[str, Rating | Event]], skipped: list[Skip]) -> FeedbackLog:
        log, listed = cls(database, skipped=skipped), list(rows)
        refs = log.find((row.user, row.item) for _, row in listed)
        for place, row in listed:
            if ref := refs.get((row.user, row.item)):
                log.interactions.append(_interaction(row, ref))
            else:
                skipped.append(Skip(place, f"there is no item with the id {row.item!r}"))
        return log

    def find(self, wanted: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Ref]:
        """By user and id, those of the items that their users may see."""
        pairs = set(wanted)
        public = dict(View(self.database).named({item for _, item in pairs}))
        found, others = {}, defaultdict(list)
        for user, item in pairs:
            if item in public:
                found[user, item] = (item, public[item])
            else:
                others[user].append(item)
        for user, items in others.items():
            found |= {(user, ref[0]): ref for ref in View(self.database, user).named(items)}
        return found

    def stated(self, user: str, now: float) -> History:
        """A user's interests and choices, and the searches made before this time."""
        if user not in self._stated:
            self._stated[user] = users.history(self.database, user) if user in self.follows else History()
        history = self._stated[user]
        cleared = history.context_cleared
        return replace(
            history,
            searched=[(text, time) for text, time in history.searched if time < now],
            context_cleared=cleared if cleared is not None and cleared < now else None,
        )


def user_names(given: Iterable[str] | None) -> set[str] | None:
    """One name or several. None stands for everyone."""
    return None if given is None else set(map(checks.user_name, [given] if isinstance(given, str) else given))


def _interaction(row: Rating | Event, ref: Ref) -> Interaction:
    feedback = Feedback(ref, row.time.timestamp() if row.time else 0.0)
    if isinstance(row, Event) and row.kind not in VERDICTS:
        return Interaction(row.user, "opened" if row.kind == "click" else "skipped", feedback)
    return Interaction(
        row.user, "rated", feedback._replace(rating=row.rating if isinstance(row, Rating) else VERDICTS[row.kind])
    )
