"""Induces rules from a reader's ratings, in their order. One that is withdrawn leaves no trace."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from graphrec import ilp
from graphrec.models.features import Features
from graphrec.models.rules.facts import Describer
from graphrec.models.rules.wording import Condition, conditions, worded
from graphrec.settings import Settings
from graphrec.store.rows import digest
from graphrec.store.rules import StoredRule

STRICTNESS = 2.0  # a text has so many facts that some fit any few ratings by luck
CAUTION = 2.5  # rules are there for their precision; recall is left to Bayes
PUBLISHED_STRICTNESS = 0.01  # the paper's learner makes a clause of any example, however little it explains


class RatedItem(NamedTuple):
    """Ratings from 6 to 10 are likes."""

    item: Features
    liked: bool
    revision: str | None = None  # of the item

    @property
    def key(self) -> tuple[str, str | None, bool]:
        return self.item.id, self.revision, self.liked


def signature(rated: Sequence[RatedItem], ontology: str, settings: Settings) -> str:
    """A digest of all that a theory depends on."""
    return digest([one.key for one in rated], ontology, settings.as_published, settings.rule_literals)


class Inducer:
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
        self._known: list[RatedItem] = []

    def resume(self, rules: Sequence[StoredRule], known: Sequence[RatedItem]) -> None:
        """Take up the rules that were learned from these ratings, without learning."""
        if not _begins(self._known, known):
            theory = "\n".join(rule.clause for rule in rules if rule.learned)
            self._learner.resume(theory, self._examples(known))
            self._known = list(known)

    def learn(self, rated: Sequence[RatedItem]) -> None:
        """Learn what is new. One rating that has gone or changed is withdrawn; with more, learning starts again."""
        known, self._known = self._known, []  # should learning fail, the next attempt starts again
        if not _begins(rated, known):
            gone = known.pop(next(n for n, one in enumerate(known) if n >= len(rated) or one.key != rated[n].key))
            if _begins(rated, known):
                self._learner.withdraw(self._examples([gone])[0].atom)
            else:
                known = []
        if not known:
            self._learner = ilp.Learner(self._background, settings=self._settings)
        for atom, positive, facts in self._examples(rated[len(known) :]):
            self._learner.add(atom, positive=positive, facts=facts)
        self._known = list(rated)

    def rules(self, user: str) -> tuple[StoredRule, ...]:
        """The clauses in the learner's own order, worded as the examples have it."""
        clauses = [conditions(clause) for clause in self._learner.theory.clauses]
        examples: dict[str, list[Features]] = {one.fact: [] for clause in clauses for one in clause}
        items = [one.item for one in self._known]
        for item, facts in zip(items, self.describer.facts(items), strict=True):
            for fact in facts.keys() & examples.keys():
                examples[fact].append(item)
        return tuple(
            worded(user, (self._labelled(one, examples[one.fact]) for one in clause))._replace(learned=True)
            for clause in clauses
        )

    def _examples(self, rated: Sequence[RatedItem]) -> list[ilp.Example]:
        examples = []
        for one, facts in zip(rated, self.describer.facts([one.item for one in rated]), strict=True):
            # Under Object Identity an item must differ from every value, and no value starts with a space.
            subject, parts = f" {one.item.id}", (fact.partition(" ") for fact in facts)
            atoms = tuple([(name, subject, value) for name, _, value in parts])
            examples.append(ilp.Example(("likes", subject), one.liked, atoms))
        return examples

    def _labelled(self, condition: Condition, examples: list[Features]) -> Condition:
        label = self.describer.facts(examples[:1])[0][condition.fact]
        place = condition.predicate == "about" and self.describer.hierarchy.nodes[condition.value].kind == "place"
        named = sum(condition.value in item.concepts for item in examples)
        return condition._replace(label=label, region=place and 2 * named < len(examples))


def _begins(rated: Sequence[RatedItem], start: Sequence[RatedItem]) -> bool:
    return [one.key for one in rated[: len(start)]] == [one.key for one in start]
