"""Keeps a learner up with a reader's ratings, in their order. One that is withdrawn leaves no trace."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from graphrec import ilp
from graphrec.profiles.collection import Features
from graphrec.profiles.rules.facts import Describer
from graphrec.profiles.rules.wording import Condition, conditions, worded
from graphrec.settings import Settings
from graphrec.store.rows import digest
from graphrec.store.rules import StoredRule

STRICTNESS = 2.0  # a text has so many facts that some fit any few ratings by luck
CAUTION = 2.5  # rules are there for their precision; recall is left to Bayes
PUBLISHED_STRICTNESS = 0.01  # the paper's learner makes a clause of any example, however little it explains


class Case(NamedTuple):
    """A rated item. Ratings from 6 to 10 are likes."""

    item: Features
    liked: bool
    revision: str | None = None  # of the item

    @property
    def key(self) -> tuple[str, str | None, bool]:
        return self.item.id, self.revision, self.liked


def signature(cases: Sequence[Case], ontology: str, settings: Settings) -> str:
    """A digest of all that a theory depends on."""
    return digest([case.key for case in cases], ontology, settings.as_published, settings.rule_literals)


class Teacher:
    def __init__(self, describer: Describer, settings: Settings) -> None:
        self.describer, predicates = describer, describer.predicates
        self.lock = threading.Lock()
        self._background = ilp.Background(constants=dict.fromkeys(predicates, (2,)))
        costs = {name: predicate.cost for name, predicate in predicates.items()}
        self._settings = ilp.Settings(
            settings.rule_literals, depth=1, caution=CAUTION, strictness=STRICTNESS, costs=costs
        )
        if describer.as_published:
            self._settings = ilp.Settings(depth=1, strictness=PUBLISHED_STRICTNESS, max_clauses=1000, review=False)
        self._learner = ilp.Learner(self._background, settings=self._settings)
        self._taught: list[Case] = []

    def resume(self, rules: Sequence[StoredRule], taught: Sequence[Case]) -> None:
        """Take up the rules that were learned from these cases, without learning."""
        if not _begins(self._taught, taught):
            theory = "\n".join(rule.clause for rule in rules if rule.learned)
            self._learner.resume(theory, self._examples(taught))
            self._taught = list(taught)

    def teach(self, cases: Sequence[Case]) -> None:
        """Learn what is new. One case that has gone or changed is withdrawn; with more, learning starts again."""
        taught, self._taught = self._taught, []  # should learning fail, the next attempt starts again
        if not _begins(cases, taught):
            gone = taught.pop(next(n for n, case in enumerate(taught) if n >= len(cases) or case.key != cases[n].key))
            if _begins(cases, taught):
                self._learner.withdraw(self._examples([gone])[0].atom)
            else:
                taught = []
        if not taught:
            self._learner = ilp.Learner(self._background, settings=self._settings)
        for atom, positive, facts in self._examples(cases[len(taught) :]):
            self._learner.add(atom, positive=positive, facts=facts)
        self._taught = list(cases)

    def rules(self, user: str) -> tuple[StoredRule, ...]:
        """The clauses in the learner's own order, worded as the examples have it."""
        clauses = [conditions(clause) for clause in self._learner.theory.clauses]
        witnesses: dict[str, list[Features]] = {one.fact: [] for clause in clauses for one in clause}
        items = [case.item for case in self._taught]
        for item, facts in zip(items, self.describer.facts(items), strict=True):
            for fact in facts.keys() & witnesses.keys():
                witnesses[fact].append(item)
        return tuple(
            worded(user, (self._labelled(one, witnesses[one.fact]) for one in clause))._replace(learned=True)
            for clause in clauses
        )

    def _examples(self, cases: Sequence[Case]) -> list[ilp.Example]:
        examples = []
        for case, facts in zip(cases, self.describer.facts([case.item for case in cases]), strict=True):
            # Under Object Identity an item must differ from every value, and no value starts with a space.
            subject, parts = f" {case.item.id}", (fact.partition(" ") for fact in facts)
            atoms = tuple([(name, subject, value) for name, _, value in parts])
            examples.append(ilp.Example(("likes", subject), case.liked, atoms))
        return examples

    def _labelled(self, condition: Condition, witnesses: list[Features]) -> Condition:
        label = self.describer.facts(witnesses[:1])[0][condition.fact]
        place = condition.predicate == "about" and self.describer.hierarchy.nodes[condition.value].kind == "place"
        named = sum(condition.value in item.concepts for item in witnesses)
        return condition._replace(label=label, region=place and 2 * named < len(witnesses))


def _begins(cases: Sequence[Case], start: Sequence[Case]) -> bool:
    return [case.key for case in cases[: len(start)]] == [case.key for case in start]
