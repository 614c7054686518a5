"""Feedback as lists, in each of which a reader wanted some items and not others."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import batched, groupby
from typing import NamedTuple

from graphrec.models.memory import is_like
from graphrec.store.community import Interaction
from graphrec.store.fitting import Reader
from graphrec.store.retrieval import Ref

SITTING_GAP = 600  # seconds
RATINGS = 10  # to a list

type Moment = tuple[float, str, str]  # a time, a user and an item, which order even ratings that have no date


class JudgedList(NamedTuple):
    user: str
    time: float
    wanted: dict[Ref, bool]
    first: str = ""  # of ratings, the item that was rated first

    @property
    def start(self) -> Moment:
        """Only what was done before this may be known when the list is ranked."""
        return self.time, self.user if self.first else "", self.first

    @property
    def is_mixed(self) -> bool:
        return len(set(self.wanted.values())) == 2


def moment(done: Interaction) -> Moment:
    return done.feedback.time, done.user, done.item


def of_ratings(interactions: Iterable[Interaction]) -> list[JudgedList]:
    """Each reader's ratings, a few in a row to a list, but for the items that models already knew them to have met."""
    lists = []
    for user, done in _by_user(interactions).items():
        met = {one.item: moment(one) for one in reversed(done)}
        for rated in batched((one for one in done if one.verb == "rated"), RATINGS, strict=False):
            wanted = {one.feedback.item: is_like(one) for one in rated if met[one.item] >= moment(rated[0])}
            lists.append(JudgedList(user, rated[0].feedback.time, wanted, rated[0].item))
    return lists


def of_reading(interactions: Iterable[Interaction], readers: Mapping[str, Reader]) -> list[JudgedList]:
    """What readers saw, and which of it they opened.

    The pages record as skips only the cards above a click, by which any ranking would seem the wrong way round.
    So an account is judged by whole visits.
    """
    lists = list[JudgedList]()
    for user, done in _by_user(interactions).items():
        reader = readers.get(user)
        lists += _visits(user, reader.seen, done) if reader and (reader.has_account or reader.seen) else _sittings(done)
    return lists


def _visits(user: str, seen: list[tuple[float, Ref]], done: list[Interaction]) -> Iterator[JudgedList]:
    """All that was seen on each visit, but for what had been opened or rated before."""
    met = {one.item: one.feedback.time for one in reversed(done) if one.verb != "skipped"}
    disliked = {one.item for one in done if one.verb == "rated" and not is_like(one)}
    liked = {one.item for one in done if is_like(one)} - disliked
    for time, visit in groupby(seen, lambda one: one[0]):
        yield JudgedList(user, time, {ref: ref[0] in liked for _, ref in visit if met.get(ref[0], time) >= time})


def _sittings(done: list[Interaction]) -> list[JudgedList]:
    """In a log, the clicks and skips with no long pause between them stand for one list."""
    lists, latest = list[JudgedList](), -math.inf
    for user, verb, (item, time, *_), _ in done:
        if verb in ("opened", "skipped"):
            if time - latest > SITTING_GAP:
                lists.append(JudgedList(user, time, {}))
            wanted, latest = lists[-1].wanted, time
            wanted[item] = verb == "opened" or wanted.get(item, False)
    return lists


def _by_user(interactions: Iterable[Interaction]) -> dict[str, list[Interaction]]:
    """The earliest first."""
    found = defaultdict(list)
    for one in sorted(interactions, key=moment):
        found[one.user].append(one)
    return found
