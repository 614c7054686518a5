"""Tests many clauses on many items at once. Every literal speaks of the item alone, so a match is a count of terms."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from graphrec import ilp
from graphrec.models.features import Features
from graphrec.models.rules.facts import Describer
from graphrec.models.rules.wording import conditions
from graphrec.models.vocabulary import Vocabulary
from graphrec.store.node_sets import NodeSet, contains


@lru_cache(maxsize=10_000)
def requirements(clause: str) -> tuple[frozenset[str], frozenset[str]]:
    """The facts that a clause needs, and those that it forbids."""
    given = conditions(ilp.Theory.parse(clause).clauses[0])
    return frozenset(one.fact for one in given if not one.negated), frozenset(one.fact for one in given if one.negated)


class ClauseMatcher:
    def __init__(self, clauses: Sequence[str], vocabulary: Vocabulary, selections: Mapping[str, NodeSet]) -> None:
        """`selections` has the nodes for each fact that is an expression."""
        self._vocabulary = vocabulary
        tests = list(map(requirements, clauses))
        facts = sorted({fact for needs, bans in tests for fact in needs | bans})
        self._selected = {place: selections[fact] for place, fact in enumerate(facts) if fact in selections}
        signs = [[(fact in needs) - (fact in bans) for needs, bans in tests] for fact in facts]
        self._signs = np.array(signs, np.float32).reshape(len(facts), len(tests))
        self._ranges = np.full((len(facts), 2), np.inf)  # of occurrences; a fact of another language never holds
        predicates, counted = Describer(vocabulary.hierarchy, vocabulary.as_published).predicates, []
        for place, (name, _, value) in enumerate(fact.partition(" ") for fact in facts):
            if predicate := predicates.get(name):
                self._ranges[place] = predicate.occurrences
                counted += [(vocabulary.number(slot, value), place) for slot in predicate.slots]
        tokens, places = np.array(counted, np.intp).reshape(-1, 2).T
        self._tokens, columns = np.unique(tokens, return_inverse=True)
        self._counted = np.zeros((len(self._tokens), len(facts)), np.float32)
        self._counted[columns, places] = 1

    def matches(self, items: Sequence[Features]) -> NDArray[np.bool_]:
        """For each item and each clause, whether it holds."""
        bags = self._vocabulary.bags(items)
        telling = np.isin(bags.tokens, self._tokens, kind="table")
        counts = np.zeros((len(items), len(self._tokens)), np.float32)
        np.add.at(counts, (bags.rows[telling], self._tokens.searchsorted(bags.tokens[telling])), 1)
        counts = counts @ self._counted
        present = (self._ranges[:, 0] <= counts) & (counts <= self._ranges[:, 1])
        for place, nodes in self._selected.items():
            present[:, place] = contains(nodes, [item.node for item in items])
        holding: NDArray[np.bool_] = present.astype(np.float32) @ self._signs == (self._signs > 0).sum(axis=0)
        return holding
