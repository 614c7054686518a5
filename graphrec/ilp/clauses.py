"""Terms, atoms and clauses, and how they are written."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple, Self

from graphrec.errors import InputError


class Variable(NamedTuple):
    number: int


type Constant = str | int | float
type Term = Constant | Variable
type Atom = tuple[Any, ...]  # a predicate's name, then its terms
type Binding = dict[Term, Term]

ANYTHING = Variable(-1)  # `_` in a negated literal
FALSE: Atom = ("false",)  # the head of an integrity constraint
BARE_NAME = re.compile(r"[a-z][A-Za-z0-9_]*")


class Clause(NamedTuple):
    """`head` holds if every atom of `body` does, and none of `negated`."""

    head: Atom
    body: tuple[Atom, ...] = ()
    negated: tuple[Atom, ...] = ()

    @property
    def literals(self) -> tuple[Atom, ...]:
        return self.body + self.negated

    @property
    def is_safe(self) -> bool:
        """Whether the body gives every variable its value."""
        return set(variables([self.head, *self.negated])) <= set(variables(self.body))

    def renumbered(self) -> Self:
        """Variables numbered as they appear, so that clauses which differ only in names are equal."""
        numbers: Binding = {old: Variable(n) for n, old in enumerate(variables([self.head, *self.literals]))}
        body, negated = (tuple(substitute(atom, numbers) for atom in part) for part in (self.body, self.negated))
        return type(self)(substitute(self.head, numbers), body, negated)

    def without(self, dropped: Iterable[Atom]) -> Self:
        """The clause without these literals, nor those that only they linked to the head."""
        gone, reached = set(dropped), set(variables([self.head]))
        body = [atom for atom in self.body if atom not in gone]
        for _ in body:
            reached.update(variables([atom for atom in body if not reached.isdisjoint(atom)]))
        linked = [atom for atom in self.literals if atom not in gone and reached.issuperset(variables([atom]))]
        return type(self)(self.head, *(tuple(a for a in part if a in linked) for part in (self.body, self.negated)))

    def __str__(self) -> str:
        in_head = variables([self.head])
        others = [variable for variable in variables(self.literals) if variable not in in_head]
        names = {ANYTHING: "_", **_names(in_head, "XYZ"), **_names(others, "ABCDEFGH")}
        literals = [write(atom, names) for atom in self.body] + [f"not {write(atom, names)}" for atom in self.negated]
        return write(self.head, names) + (" :- " if literals else "") + ", ".join(literals) + "."


def variables(atoms: Iterable[Atom]) -> list[Variable]:
    """The named variables, in order of appearance."""
    return list({term: None for atom in atoms for term in atom if type(term) is Variable and term != ANYTHING})


def substitute(atom: Atom, binding: Mapping[Term, Term]) -> Atom:
    return tuple([binding.get(term, term) if type(term) is Variable else term for term in atom])


def ground_atoms(given: Iterable[Atom]) -> list[Atom]:
    """The caller's facts or examples, checked."""
    atoms = list(given)
    # The usual case is settled without a Python loop over the terms.
    named = all(type(atom) is tuple and atom and type(atom[0]) is str for atom in atoms)
    if not (named and set(map(type, chain.from_iterable(atoms))) <= {str, int}):
        for atom in atoms:
            if not (isinstance(atom, tuple) and atom and isinstance(atom[0], str) and all(map(_is_constant, atom))):
                raise InputError(
                    f"{atom!r:.80} is not a fact: give a tuple of a name and then texts or finite numbers, "
                    "such as ('has_car', 't1', 'c1')"
                )
    return atoms


def write(atom: Atom, names: Mapping[Variable, str] | None = None) -> str:
    predicate, *terms = (names[term] if names and type(term) is Variable else _write_constant(term) for term in atom)
    return f"{predicate}({', '.join(terms)})" if terms else predicate


def _is_constant(term: object) -> bool:
    return math.isfinite(term) if isinstance(term, float) else isinstance(term, str) or type(term) is int


def _write_constant(constant: Constant) -> str:
    if isinstance(constant, str) and BARE_NAME.fullmatch(constant) and constant != "not":
        return constant
    return json.dumps(constant, ensure_ascii=not str(constant).isprintable())


def _names(unnamed: list[Variable], letters: str) -> dict[Variable, str]:
    return {variable: f"{letters[n % len(letters)]}{n // len(letters) or ''}" for n, variable in enumerate(unnamed)}
