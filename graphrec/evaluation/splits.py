"""Divides feedback into what methods learn from and what they are tested on."""

from collections import defaultdict
from datetime import UTC, datetime, time
from random import Random
from typing import Any, NamedTuple

from graphrec.errors import InputError
from graphrec.ranking.filters import Moment, moment
from graphrec.store.community import Interaction

SPLITS = ("time", "last", "random")
HOLDOUT = 0.2


class Split(NamedTuple):
    train: list[Interaction]
    test: list[Interaction]  # with items that their users had at most skipped in training
    now: dict[str, float]  # when each user is tested
    options: dict[str, Any]  # for the report


def split_feedback(interactions: list[Interaction], way: str, holdout: float | None, cut: Moment, seed: int) -> Split:
    """`holdout` is a share if it is under 1, and otherwise a number."""
    if way not in SPLITS:
        raise InputError(f"There is no split called {way!r}. Choose from {', '.join(SPLITS)}.")
    if cut is not None and (way != "time" or holdout is not None):
        raise InputError("A cut goes only with the split by time, and takes the place of a holdout.")
    holdout = HOLDOUT if holdout is None else holdout
    if not (isinstance(holdout, int | float) and holdout > 0 and (holdout < 1 or holdout % 1 == 0)):
        raise InputError(f"The holdout is a share such as 0.2 or a whole number such as 1, not {holdout!r}.")
    if way != "random" and len({one.feedback.time for one in interactions}) < 2:
        raise InputError("This feedback has no times to split it by. Give it times, or choose the random split.")
    if way != "time":
        return _by_user(interactions, way, holdout, seed)
    if at := moment(cut, time.min):
        return _by_time(interactions, at.timestamp())
    times = sorted(one.feedback.time for one in interactions if one.verb != "skipped") or [0.0]
    return _by_time(interactions, times[max(len(times) - _count(holdout, len(times)), 0)])


def _count(holdout: float, total: int) -> int:
    return int(holdout) if holdout >= 1 else max(round(holdout * total), 1)


def _by_time(interactions: list[Interaction], cut: float) -> Split:
    train = [one for one in interactions if one.feedback.time < cut]
    met = {(one.user, one.item) for one in train if one.verb != "skipped"}
    test = [one for one in interactions if one.feedback.time >= cut and (one.user, one.item) not in met]
    options = {"split": "time", "cut": datetime.fromtimestamp(cut, UTC).isoformat()}
    return Split(train, test, {one.user: cut for one in test}, options)


def _by_user(interactions: list[Interaction], way: str, holdout: float, seed: int) -> Split:
    by_user = defaultdict(list)
    for one in sorted(interactions, key=lambda one: one.feedback.time):
        by_user[one.user].append(one)
    split = Split([], [], {}, {"split": way, "holdout": holdout if holdout < 1 else int(holdout)})
    for user, done in sorted(by_user.items()):
        first_met = {one.item: one.feedback.time for one in reversed(done) if one.verb != "skipped"}
        items = Random(f"{seed} {user}").sample(sorted(first_met), len(first_met))
        if way == "last":
            items.sort(key=first_met.__getitem__)
        count = _count(holdout, len(items))
        held_out = set(items[-count:] if count < len(items) else ())
        now = first_met[items[-count]] if held_out and way == "last" else done[-1].feedback.time
        split.train.extend(one for one in done if one.item not in held_out and one.feedback.time <= now)
        split.test.extend(one for one in done if one.item in held_out)
        split.now[user] = now
    return split
