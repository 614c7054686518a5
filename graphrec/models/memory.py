"""Feedback held in memory, so that an experiment decides what the models may learn from, and stores nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from uuid import uuid4

from graphrec.models.collaborative.factors import MIDDLE
from graphrec.models.feedback import FeedbackSource
from graphrec.store.community import FEW, HALF_LIVES, Interaction, Member, Opens, Verb
from graphrec.store.revisions import Revisions
from graphrec.store.rules import StoredTheory
from graphrec.store.users import REMEMBERED_EVENTS, Feedback, History

type Follows = Mapping[str, Mapping[str, float]]  # by user, then by concept

OVERRULING: tuple[Verb, ...] = ("opened", "saved", "rated")  # of a user's verdicts on one item, each those before it


def is_like(one: Interaction) -> bool:
    return one.feedback.rating > MIDDLE if one.verb == "rated" else one.verb in OVERRULING


class MemoryFeedback(FeedbackSource):
    def __init__(
        self,
        graph: Revisions,
        interactions: Iterable[Interaction] = (),
        follows: Follows | None = None,
        private: Collection[str] = (),
    ) -> None:
        """What the `private` users do teaches only their own models."""
        self._private = private
        self.stated: dict[str, History] = {}  # each user's interests and choices, to which their interactions are added
        self.theories: dict[str, StoredTheory] = {}
        self.likers: dict[str, set[int]] = defaultdict(set)  # by item, a number for each user who likes it
        self._numbers: dict[str, int] = {}
        self._graph, self._follows = graph, follows or {}
        self._by_user: dict[str, dict[tuple[Verb, str, str], Feedback]] = {user: {} for user in self._follows}
        self._by_item: dict[str, dict[tuple[str, Verb], float]] = defaultdict(dict)
        self._count = sum(map(len, self._follows.values()))
        for interaction in interactions:
            self.add(interaction)

    def add(self, new: Interaction) -> None:
        """Of two like interactions, the later stands."""
        done, key = self._by_user.setdefault(new.user, {}), (new.verb, new.item, new.tag)
        if key in done and done[key].time > new.feedback.time:
            return
        self._count += key not in done and new.verb in OVERRULING
        done[key] = new.feedback
        if new.verb in ("opened", "skipped") and new.user not in self._private:
            self._by_item[new.item][new.user, new.verb] = new.feedback.time
        likers, number = self.likers[new.item], self._numbers.setdefault(new.user, len(self._numbers))
        (likers.add if self._likes(new.user, new.item) else likers.discard)(number)

    def met(self, user: str) -> set[str]:
        """The items that the user did more than skip."""
        return {item for verb, item, _ in self._by_user.get(user, ()) if verb != "skipped"}

    def liked(self, user: str) -> list[str]:
        return sorted(item for item in self.met(user) if self._likes(user, item))

    def _likes(self, user: str, item: str) -> bool:
        done = self._by_user[user]
        verdicts = [Interaction(user, verb, done[verb, item, ""]) for verb in OVERRULING if (verb, item, "") in done]
        return bool(verdicts) and is_like(verdicts[-1])

    def revisions(self, user: str | None) -> Revisions:
        """The user's is always new, since anything may have been added."""
        return replace(self._graph, user=str(uuid4()), user_count=len(self._by_user), feedback_count=self._count)

    def history(self, user: str) -> History:
        done: dict[Verb, dict[str, Feedback]] = defaultdict(dict)
        tags: dict[str, list[Feedback]] = {}
        for (verb, item, tag), feedback in sorted(self._by_user.get(user, {}).items(), key=lambda one: _order(one[1])):
            done[verb][item] = feedback
            if tag:
                tags.setdefault(tag, []).append(feedback)
        skipped = [feedback for item, feedback in done["skipped"].items() if item not in done["opened"]]
        return replace(
            self.stated.get(user, History()),
            rated=sorted((done["saved"] | done["rated"]).values(), key=_order),
            opened=list(done["opened"].values())[-REMEMBERED_EVENTS:],
            skipped=skipped[-REMEMBERED_EVENTS:],
            tags=tags,
        )

    def members(self) -> list[Member]:
        return [
            Member(
                user,
                dict(sorted(self._follows.get(user, {}).items())),
                dict(sorted((rated.item[0], rated.rating) for rated in history.rated)),
                [opened.item[0] for opened in history.opened],
            )
            for user, history in (
                (user, self.history(user)) for user in sorted(self._by_user) if user not in self._private
            )
        ]

    def opens(self, user: str | None, ids: list[str], now: float, half_life: float) -> dict[str, Opens]:
        found = {}
        for item in ids:
            ages = {event: max(now - time, 0) / half_life for event, time in self._by_item.get(item, {}).items()}
            weights = {event: 0.5**age for event, age in ages.items() if age <= HALF_LIVES}
            if len({reader for reader, _ in weights} - {user}) >= FEW:
                opens = sum(weight for (_, verb), weight in weights.items() if verb == "opened")
                found[item] = Opens(opens, sum(weights.values()))
        return found

    def theory(self, user: str) -> StoredTheory:
        return self.theories.get(user, StoredTheory())

    def save_theory(self, user: str, learned: StoredTheory) -> StoredTheory:
        self.theories[user] = learned
        return learned

    def collaborative_model(self, settings: str) -> None:
        """No other process shares an experiment's model, so none is saved."""

    def save_collaborative_model(self, settings: str, model: bytes) -> None:
        pass


def _order(feedback: Feedback) -> tuple[float, str]:
    return feedback.time, feedback.item[0]
