"""A reader's rules, with their evidence, and the items that they cover."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphrec.models.features import Features
from graphrec.models.rules.induction import RatedItem
from graphrec.models.rules.matching import ClauseMatcher, requirements
from graphrec.models.vocabulary import Vocabulary
from graphrec.store.node_sets import NodeSet
from graphrec.store.rules import Effect, StoredRule

LEAST = 0.05  # a covered item is a likely one, however weak its rule
OWN_WORD = 2  # writing a rule counts as liking so many items that it covers


@dataclass(frozen=True)
class Rule:
    """`liked` and `disliked` hold the ids of the rated items that the rule covers."""

    id: str
    sentence: str
    datalog: str
    liked: tuple[str, ...]
    disliked: tuple[str, ...]
    own: bool
    enabled: bool
    effect: Effect | None = None
    expression: str | None = None  # what a rule with an effect covers

    @property
    def precision(self) -> float:
        """Laplace's estimate, with the exceptions counted against the rule."""
        liked = len(self.liked) + OWN_WORD * self.own
        return (liked + 1) / (liked + len(self.disliked) + 2)

    @property
    def text(self) -> str:
        rated = len(self.liked) + len(self.disliked)
        return f"{self.sentence} ({len(self.liked)} of {rated})" if rated and not self.effect else self.sentence

    def __str__(self) -> str:
        return self.text


def narrows(rule: StoredRule, other: StoredRule) -> bool:
    """Whether the rule has all of the other's conditions."""
    return all(map(frozenset.issuperset, requirements(rule.clause), requirements(other.clause), strict=True))


class Theory:
    def __init__(
        self,
        stored: Sequence[StoredRule],
        rated: Sequence[RatedItem],
        support: int,
        vocabulary: Vocabulary,
        selections: Mapping[str, NodeSet],
    ) -> None:
        self.stored = {rule.id: rule for rule in stored}
        self._matcher = ClauseMatcher([rule.clause for rule in stored], vocabulary, selections)
        self.liked = {one.item.id: one.liked for one in rated}
        examples: dict[tuple[str, bool], list[str]] = {
            (rule, liked): [] for rule in self.stored for liked in (True, False)
        }
        for row, column in np.argwhere(self._matcher.matches([one.item for one in rated])).tolist():
            examples[stored[column].id, rated[row].liked].append(rated[row].item.id)
        off = [rule for rule in stored if not rule.enabled]
        rules = [
            Rule(
                rule.id,
                rule.sentence,
                rule.datalog,
                tuple(examples[rule.id, True]),
                tuple(examples[rule.id, False]),
                rule.own,
                # A rule that was switched off must not come back with one more condition.
                rule.enabled and (rule.own or not any(narrows(rule, other) for other in off)),
            )
            for rule in stored
            if rule.own or not rule.enabled or len(examples[rule.id, True]) >= support
        ]
        self.rules = {rule.id: rule for rule in sorted(rules, key=lambda rule: (-rule.precision, rule.datalog))}
        self._preferred = sorted(self.rules.values(), key=lambda rule: not rule.enabled)
        self._columns = [list(self.stored).index(rule.id) for rule in self._preferred]

    @cached_property
    def trust(self) -> float:
        """How far the learned rules' precision can be believed, from 0 to 1.

        Any rule is precise until there are dislikes to test it. And among enough ratings some rules fit by luck, but
        those explain few of the likes.
        """
        likes = sum(self.liked.values())
        dislikes = len(self.liked) - likes
        explained = {item for rule in self.rules.values() if not rule.own for item in rule.liked}
        return dislikes / (dislikes + 2) * (len(explained) / max(likes, 1)) ** 2

    @cached_property
    def scores(self) -> dict[str, float]:
        """By id, half the log-odds that the reader likes an item that a rule covers."""
        scores = dict.fromkeys(self.rules, 0.0)
        for rule in filter(lambda rule: rule.enabled, self.rules.values()):
            half_odds = math.log(rule.precision / (1 - rule.precision)) / 2
            scores[rule.id] = max(half_odds * (1 if rule.own else self.trust), LEAST)
        return scores

    def best(self, items: Sequence[Features]) -> list[Rule | None]:
        """For each item, the most precise of the rules that hold: one that is on, if there is any."""
        holding = np.column_stack([self._matcher.matches(items)[:, self._columns], np.ones(len(items), bool)])
        return list(map([*self._preferred, None].__getitem__, holding.argmax(axis=1).tolist()))
