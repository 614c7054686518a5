"""The feedback that an experiment runs on: the graph's own, or a file's, which is never stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from graphrec import checks
from graphrec.errors import InputError
from graphrec.ingest.feedback import VERDICTS
from graphrec.model import Event, Rating, Skip
from graphrec.models.collaborative.factors import MIDDLE
from graphrec.models.memory import Follows
from graphrec.sources.records import Hints, Source, read_events, read_ratings
from graphrec.sources.scales import Scale, checked_scale, out_of_ten
from graphrec.store import users
from graphrec.store.community import Interaction, all_feedback
from graphrec.store.database import Database
from graphrec.store.items import ids_in_use
from graphrec.store.retrieval import Ref, View
from graphrec.store.users import Feedback, History


@dataclass
class FeedbackLog:
    """Everything that the readers did. Readers in a file have stated nothing."""

    database: Database
    interactions: list[Interaction] = field(default_factory=list)
    follows: Follows = field(default_factory=dict)  # has each of the graph's users, if the interactions are theirs
    skipped: list[Skip] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)  # how it was read, for the report
    _stated: dict[str, History] = field(default_factory=dict)

    @classmethod
    def read(
        cls, database: Database, ratings: Source | None, events: Source | None, scale: Scale | None, like: float | None
    ) -> FeedbackLog:
        """That of the files, or with none the graph's. `like` is the lowest rating on the `scale` that is a like."""
        least = None if like is None else _on_our_scale(like, scale)
        if ratings is None and events is None:
            log = cls.stored(database)
        else:
            skipped: list[Skip] = []
            hints = Hints(in_use=partial(ids_in_use, database))
            rated = () if ratings is None else read_ratings(ratings, skipped, scale, hints)
            happened = () if events is None else read_events(events, skipped, hints)
            log = cls.given(database, [*rated, *happened], skipped)
        if log.skipped and not log.interactions:
            raise InputError(f"No feedback can be used. On {log.skipped[0].place}, {log.skipped[0].reason}.")
        if not log.interactions:
            raise InputError("There is no feedback to evaluate on. Rate some items, or give a file of ratings.")
        if least is not None:
            log.interactions, log.options["like"] = _with_threshold(log.interactions, least), like
        return log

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
            rules=(),  # These two may come from a story that is held out.
            stories=(),
            searched=[(text, time) for text, time in history.searched if time < now],
            context_cleared=cleared if cleared is not None and cleared < now else None,
        )


def user_names(given: Iterable[str] | None) -> set[str] | None:
    """One name or several. None stands for everyone."""
    return None if given is None else set(map(checks.user_name, [given] if isinstance(given, str) else given))


def check_count(count: int | None, what: str, low: int, high: int = 1_000_000_000) -> None:
    if count is not None and not (isinstance(count, int) and low <= count <= high):
        raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {count!r}.")


def _on_our_scale(like: float, scale: Scale | None) -> float:
    low, high = checked_scale(scale or (1, 10))
    if checks.number(like, "The lowest like", low, high) < MIDDLE and scale is None:
        raise InputError(f"A like from {like:g} up could be of 5 or of 10. Give the scale too, such as 1-5.")
    return out_of_ten(like, low, high)


def _with_threshold(interactions: list[Interaction], least: float) -> list[Interaction]:
    """Stretches the ratings so that only those from `least` up are above the middle, where models draw the line."""
    ratings = [one.feedback.rating for one in interactions if one.verb == "rated"]
    if all((rating >= least) == (rating > MIDDLE) for rating in ratings):
        return interactions
    line = (least + max((rating for rating in ratings if rating < least), default=least - 1)) / 2

    def moved(feedback: Feedback) -> Feedback:
        room = 10 - line if feedback.rating > line else line - 1
        return feedback._replace(rating=round(MIDDLE + (10 - MIDDLE) * (feedback.rating - line) / room, 9))

    return [one._replace(feedback=moved(one.feedback)) if one.verb == "rated" else one for one in interactions]


def _interaction(row: Rating | Event, ref: Ref) -> Interaction:
    feedback = Feedback(ref, row.time.timestamp() if row.time else 0.0)
    if isinstance(row, Event) and row.kind not in VERDICTS:
        return Interaction(row.user, "opened" if row.kind == "click" else "skipped", feedback)
    return Interaction(
        row.user, "rated", feedback._replace(rating=row.rating if isinstance(row, Rating) else VERDICTS[row.kind])
    )
