"""A rule as a clause, as Datalog that a person can read, as an expression and as a sentence."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.ilp import Clause, Variable
from graphrec.models.rules.facts import MATCHES, PREDICATES
from graphrec.query.syntax import quoted
from graphrec.store.rows import digest
from graphrec.store.rules import Effect, StoredRule

ITEM = Variable(0)
HEAD = ("likes", ITEM)
SENTENCES: dict[Effect | None, str] = {
    None: "You like {}",
    "top": "Put {} at the top",
    "more": "Show more {}",
    "less": "Show fewer {}",
    "hide": "Hide {}",
}
# The field of an expression that stands for each condition whose value is a name.
FIELDS = {"about": "about", "source": "source", "section": "section", "by": "author", "tagged": "tag"}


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


def labelled(values: Sequence[Condition], labels: Sequence[Condition]) -> list[Condition]:
    """From the conditions of a rule's clause, and those of its Datalog."""
    return [one._replace(label=label.value) for one, label in zip(values, labels, strict=True)]


def worded(user: str, given: Iterable[Condition], effect: Effect | None = None) -> StoredRule:
    """Rules that differ only in the order or the spelling of their conditions, or in which effect they have, get the
    same id.
    """
    ordered = sorted({one[:3]: one for one in given}.values())
    clause = _datalog(ordered)
    datalog = _datalog([one._replace(value=one.label) for one in ordered])
    rule = StoredRule(digest(user, clause), clause, datalog, _sentence(ordered, effect))
    return rule._replace(id=digest(rule.id), effect=effect, expression=expression_of(ordered)) if effect else rule


def expression_of(given: Sequence[Condition]) -> str:
    if len(given) == 1 and given[0].predicate == MATCHES:
        return given[0].value
    return " AND ".join("NOT " * one.negated + _term(one) for one in given)


def described(given: Sequence[Condition]) -> str:
    """Such as "stories about Chile and about Peru by Ada that mention debt"."""
    needed = [one for one in given if not one.negated]
    kinds = groupby((one for one in needed if not PREDICATES[one.predicate].of_words), lambda one: one.predicate)
    verbs = " and ".join(_phrase(one) for one in needed if PREDICATES[one.predicate].of_words)
    parts = ["stories", *(" and ".join(map(_phrase, alike)) for _, alike in kinds)]
    return " ".join(parts) + (f" that {verbs}" if verbs else "")


def _term(one: Condition) -> str:
    if one.predicate in FIELDS:
        return f"{FIELDS[one.predicate]}:{quoted(one.value if one.predicate == 'about' else one.label)}"
    if term := {MATCHES: f"({one.value})", "mentions": one.label, "title": f"title:{one.label}"}.get(one.predicate):
        return term
    raise InputError(f"A rule with an effect cannot count words, as {one.predicate} does. Use mentions instead.")


def _datalog(given: Sequence[Condition]) -> str:
    body, negated = (
        tuple((one.predicate, ITEM, one.value) for one in given if one.negated == sign) for sign in (False, True)
    )
    return str(Clause(HEAD, body, negated))


def _sentence(given: Sequence[Condition], effect: Effect | None) -> str:
    unless = ["are " * (not PREDICATES[one.predicate].of_words) + _phrase(one) for one in given if one.negated]
    return SENTENCES[effect].format(described(given)) + (f", unless they {' or '.join(unless)}" if unless else "")


def _phrase(one: Condition) -> str:
    if one.predicate == MATCHES and (headline := re.fullmatch('title:"([^"]+)"', one.label)):
        return PREDICATES["title"].phrase.format(f"“{headline[1]}”")
    return PREDICATES[one.predicate].phrase.format(f"a place in {one.label}" if one.region else one.label)
