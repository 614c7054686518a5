"""Reads a rule from a profile's file."""

from collections.abc import Callable
from contextlib import suppress

from graphrec import ilp
from graphrec.backup import profile_format
from graphrec.errors import InputError
from graphrec.models.rules.facts import PREDICATES
from graphrec.models.rules.wording import HEAD, ITEM, Condition, conditions, labelled, worded
from graphrec.store.rules import StoredRule


def exported_rule(user: str, given: profile_format.Rule, locate: Callable[[str, str], str]) -> StoredRule | None:
    """The rule as it was stored, whether or not its concepts are here yet. None if a person wrote it into the file.

    `locate` gives the URI that a concept has here, from its URI and label in the file.
    """
    values, labels = _conditions(given.clause or ""), _conditions(given.datalog)
    if not values or [one[:2] for one in values] != [one[:2] for one in labels]:
        return None
    paired = labelled(values, labels)
    located = (one._replace(value=locate(one.value, one.label)) if one.predicate == "about" else one for one in paired)
    return worded(user, located, given.effect)


def _conditions(text: str) -> list[Condition]:
    """There are none unless the text is one rule that graphrec can prove."""
    with suppress(InputError):
        match ilp.Theory.parse(text).clauses:
            case [clause] if clause.head == HEAD and all(map(_is_condition, clause.literals)):
                return [one._replace(value=str(one.value)) for one in conditions(clause)]
    return []


def _is_condition(atom: ilp.Atom) -> bool:
    return len(atom) == 3 and atom[0] in PREDICATES and atom[1] == ITEM and not isinstance(atom[2], ilp.Variable)
