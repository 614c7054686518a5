"""A rule as a clause, as Datalog that a person can read, and as a sentence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphrec.ilp import Clause, Variable
from graphrec.models.rules.facts import PREDICATES
from graphrec.store.rows import digest
from graphrec.store.rules import StoredRule

ITEM = Variable(0)
HEAD = ("likes", ITEM)


class Condition(NamedTuple):
    negated: bool
    predicate: str
    value: str  # a stem, a folded name or a URI
    label: str = ""
    region: bool = False  # whether the value stands for the places in it

    @property
    def fact(self) -> str:
        return f"{self.predicate} {self.value}"


def conditions(clause: Clause) -> list[Condition]:
    return [Condition(atom in clause.negated, atom[0], atom[2]) for atom in clause.literals]


def worded(user: str, given: Iterable[Condition]) -> StoredRule:
    """Rules that differ only in the order or the spelling of their conditions get the same id."""
    ordered = sorted({one[:3]: one for one in given}.values())
    clause = _datalog(ordered)
    datalog = _datalog([one._replace(value=one.label) for one in ordered])
    return StoredRule(digest(user, clause), clause, datalog, _sentence(ordered))


def _datalog(given: Sequence[Condition]) -> str:
    body, negated = (
        tuple((one.predicate, ITEM, one.value) for one in given if one.negated == sign) for sign in (False, True)
    )
    return str(Clause(HEAD, body, negated))


def _sentence(given: Sequence[Condition]) -> str:
    kinds: list[str] = []
    verbs: list[str] = []
    unless: list[str] = []
    for one in given:
        predicate = PREDICATES[one.predicate]
        phrase = predicate.phrase.format(f"a place in {one.label}" if one.region else one.label)
        if one.negated:
            unless.append(phrase if predicate.of_words else f"are {phrase}")
        else:
            (verbs if predicate.of_words else kinds).append(phrase)
    parts = ((" ", " and ", kinds), (" that ", " and ", verbs), (", unless they ", " or ", unless))
    return "You like stories" + "".join(lead + joint.join(phrases) for lead, joint, phrases in parts if phrases)
