"""Reads and checks a rule that a user wrote."""

import re

from graphrec import ilp
from graphrec.errors import InputError
from graphrec.ilp.clauses import write
from graphrec.knowledge import names
from graphrec.models.rules.facts import MATCHES, USUAL, WRITTEN
from graphrec.models.rules.wording import FIELDS, HEAD, ITEM, Condition
from graphrec.models.terms import name_terms, word_terms
from graphrec.query.syntax import parse
from graphrec.query.tree import And, Term, bare_words
from graphrec.store.database import Database
from graphrec.store.rules import Effect

EXAMPLE = 'likes(X) :- about(X, "South America"), mentions(X, debt).'
MAX_LENGTH = 2000


def read_conditions(database: Database, user: str, text: str, effect: Effect | None) -> list[Condition]:
    """From an expression or Datalog. Words become stems, and names URIs. The last full stop may be left out."""
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_LENGTH:
        raise InputError(f"A rule is a text of 1 to {MAX_LENGTH:,} characters, such as: {EXAMPLE}")
    if not is_datalog(text):
        if bare_words(parse(text)) and not effect:
            raise InputError(f"Give bare words an effect. A rule looks like this: tennis AND injury, or {EXAMPLE}")
        return _of_expression(database, user, text)
    try:
        theory = ilp.Theory.parse(text.rstrip().removesuffix(".") + ".")
    except InputError as error:
        raise InputError(f"{error}. A rule looks like this: {EXAMPLE}") from error
    if len(theory.clauses) != 1 or theory.exceptions or theory.clauses[0].head != HEAD:
        raise InputError(f"Give one rule at a time, with the head likes(X), such as: {EXAMPLE}")
    clause = theory.clauses[0]
    given = [_condition(database, user, atom, negated=False) for atom in clause.body]
    denied = [_condition(database, user, atom, negated=True) for atom in clause.negated]
    if both := [one.label for one in denied if any(one.fact == other.fact for other in given)]:
        raise InputError(f"The rule both needs and forbids {both[0]!r}, so it covers nothing. Drop one of the two.")
    return given + denied


def is_datalog(text: str) -> bool:
    return ":-" in re.sub('"[^"]*"|“[^”]*”', "", text) or text.lstrip().startswith("likes(")


def _of_expression(database: Database, user: str, text: str) -> list[Condition]:
    """One that only names concepts, sources and the like gets a condition for each, so that it reads as a sentence."""
    expression, predicates = parse(text), {field: predicate for predicate, field in FIELDS.items()}
    parts = expression.parts if isinstance(expression, And) else (expression,)
    atoms = [
        (predicates[one.field], ITEM, one.text) for one in parts if isinstance(one, Term) and one.field in predicates
    ]
    whole = atoms if len(atoms) == len(parts) else [(MATCHES, ITEM, text)]
    return [_condition(database, user, atom, negated=False) for atom in whole]


def _condition(database: Database, user: str, atom: ilp.Atom, *, negated: bool) -> Condition:
    name = atom[0]
    if name not in WRITTEN:
        raise InputError(f"There is no condition called {name!r}. Choose from {', '.join(sorted(WRITTEN))}.")
    if len(atom) != 3 or atom[1] != ITEM or isinstance(atom[2], ilp.Variable) or not str(atom[2]).strip():
        example = write((name, ITEM, "Some Name" if name in ("about", "by") else "word"), {ITEM: "X"})
        raise InputError(f"{name} takes the item and a value, in double quotes if it has capitals or spaces: {example}")
    text = " ".join(str(atom[2]).split())
    if name == "about":
        concept = names.required(database, text, user)
        return Condition(negated, name, concept.uri, concept.label)
    if name == MATCHES:
        names.checked(database, parse(text), user)
        return Condition(negated, name, text, text)
    terms = word_terms(text) if USUAL[name].of_words else name_terms(text)
    if not terms:
        raise InputError(f"Rules pass over numbers and very common words such as {text!r}. Choose another word.")
    if len(terms) > 1:
        raise InputError(f"{name} takes one word, not {text!r}. Give each word a condition of its own.")
    return Condition(negated, name, *terms[0])
