"""The graph as an experiment sees it: items and concepts as stored, feedback as given, and no writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from graphrec.store.database import Database
from graphrec.store.users import REMEMBERED_EVENTS, SAVED_RATING, Feedback, History

type Verb = Literal["rated", "saved", "opened", "skipped", "tagged"]
type Follows = Mapping[str, Mapping[str, float]]  # by user, then by concept


class Act(NamedTuple):
    """Something that a user did with an item."""

    user: str
    verb: Verb
    feedback: Feedback
    tag: str = ""

    @property
    def item(self) -> str:
        return self.feedback.item[0]


def stored_feedback(database: Database) -> tuple[list[Act], Follows]:
    acts, follows = [], {}
    for user, followed, done in database.stream("snapshot/feedback"):
        follows[user] = dict(followed)
        for verb, item, revision, time, rating, tag in done:
            saved = verb == "saved"
            feedback = Feedback((item, revision), time, SAVED_RATING if saved else rating or 0.0, saved)
            acts.append(Act(user, verb, feedback, tag or ""))
    return acts, follows


class Snapshot(Database):
    """Shares a connection, but answers every query about feedback from the acts that it was told of."""

    def __init__(self, database: Database, acts: Iterable[Act] = (), follows: Follows | None = None) -> None:
        self.uri, self.name, self.driver = database.uri, database.name, database.driver
        self.theories: dict[str, tuple[Any, ...]] = {}
        self._follows = follows or {}
        self._by_user: dict[str, dict[tuple[Verb, str, str], Feedback]] = {user: {} for user in self._follows}
        self._by_item: dict[str, dict[tuple[str, Verb], float]] = defaultdict(dict)
        self._feedback = sum(map(len, self._follows.values()))
        for act in acts:
            self.tell(act)

    def tell(self, act: Act) -> None:
        """As in the graph, the later of two like acts stands."""
        done, key = self._by_user.setdefault(act.user, {}), (act.verb, act.item, act.tag)
        if key in done and done[key].time > act.feedback.time:
            return
        self._feedback += key not in done and act.verb in ("rated", "saved", "opened")
        done[key] = act.feedback
        if act.verb in ("opened", "skipped"):
            self._by_item[act.item][act.user, act.verb] = act.feedback.time

    def history(self, user: str, stated: History) -> History:
        """What the user has stated, with the feedback that is known here in place of any other."""
        done: dict[Verb, dict[str, Feedback]] = defaultdict(dict)
        tags: dict[str, list[Feedback]] = {}
        for (verb, item, tag), feedback in sorted(
            self._by_user.get(user, {}).items(), key=lambda one: _in_order(one[1])
        ):
            done[verb][item] = feedback
            if tag:
                tags.setdefault(tag, []).append(feedback)
        skipped = [feedback for item, feedback in done["skipped"].items() if item not in done["opened"]]
        return replace(
            stated,
            rated=sorted((done["saved"] | done["rated"]).values(), key=_in_order),
            opened=list(done["opened"].values())[-REMEMBERED_EVENTS:],
            skipped=skipped[-REMEMBERED_EVENTS:],
            tags=tags,
        )

    def write(self, name: str, /, **parameters: Any) -> list[Any]:
        """Signals keep their models in the graph. Those of an experiment never get there."""
        if name == "rules/save_theory":
            self.theories[parameters["user"]] = (parameters["taught"], parameters["digest"], parameters["rules"])
        return []

    def read(self, name: str, /, **parameters: Any) -> list[Any]:
        match name:
            case "crowd/load":  # the stored model has seen all of the feedback
                return []
            case "rules/stored":
                return [theory] if (theory := self.theories.get(parameters["user"])) else []
            case "crowd/census":
                return [(len(self._by_user), self._feedback)]
            case "crowd/attention":
                covered = super().read(name, **parameters | {"ids": []})[0]["coverage"] if parameters["stories"] else []
                return [{"reading": list(self._reading(**parameters)), "coverage": covered}]
        return super().read(name, **parameters)

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Any]:
        return self._members() if name == "crowd/members" else super().stream(name, **parameters)

    def _members(self) -> Iterator[tuple[Any, ...]]:
        for user in sorted(self._by_user):
            history = self.history(user, History())
            ratings = [(rated.item[0], rated.rating) for rated in history.rated]
            opened = [opened.item[0] for opened in reversed(history.opened)]
            yield user, self._follows.get(user, {}).items(), ratings, [], opened

    def _reading(
        self, user: str | None, ids: list[str], now: float, half_life: float, span: float, few: int, **_: Any
    ) -> Iterator[tuple[str, float, float]]:
        for item in ids:
            ages = {event: max(now - time, 0) for event, time in self._by_item.get(item, {}).items()}
            weights = {event: 0.5 ** (age / half_life) for event, age in ages.items() if age <= span}
            if len({reader for reader, _ in weights} - {user}) >= few:
                opens = sum(weight for (_, verb), weight in weights.items() if verb == "opened")
                yield item, opens, sum(weights.values())


def _in_order(feedback: Feedback) -> tuple[float, str]:
    return feedback.time, feedback.item[0]
