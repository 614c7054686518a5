"""A theory, as a value and as Datalog text."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NoReturn, Self

from graphrec.errors import InputError
from graphrec.ilp.clauses import ANYTHING, BARE_NAME, FALSE, Atom, Clause, Term, Variable, variables, write

MAX_LITERALS = 50

_TOKEN = re.compile(
    rf"""(?P<blank>\s+|%.*)
    |(?P<name>{BARE_NAME.pattern})
    |(?P<variable>[A-Z_][A-Za-z0-9_]*)
    |(?P<number>-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)
    |(?P<quoted>"(?:[^"\\\n]|\\.)*")
    |(?P<mark>:-|.)
    |(?P<end>\Z)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Theory:
    """Clauses, and the exceptions that are checked before them: ground atoms with their truth."""

    clauses: tuple[Clause, ...] = ()
    exceptions: Mapping[Atom, bool] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str | Theory) -> Self:
        """Read what `str(theory)` writes. A theory passes through."""
        if isinstance(text, Theory):
            return cls(text.clauses, text.exceptions)
        if not isinstance(text, str):
            raise InputError(f"A {type(text).__name__} is not a theory: give Datalog text or a Theory")
        return cls(*_Parser(text).statements())

    def __str__(self) -> str:
        exceptions = [f"{'' if holds else 'not '}{write(atom)}." for atom, holds in self.exceptions.items()]
        return "\n".join([*map(str, self.clauses), *exceptions])


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = (token for token in _TOKEN.finditer(text) if token.lastgroup != "blank")
        self._token = next(self._tokens)
        self._variables: dict[object, Variable] = {}

    def statements(self) -> tuple[tuple[Clause, ...], dict[Atom, bool]]:
        clauses: dict[Clause, None] = {}
        exceptions: dict[Atom, bool] = {}
        while self._token.lastgroup != "end":
            start = self._token.start()
            holds = not self._accept("not")
            clause = self._clause()
            if not clause.literals and not variables([clause.head]):
                exceptions[clause.head] = holds
            elif not holds:
                self._fail("a rule cannot conclude 'not'; negate a literal in its body instead", start)
            elif not clause.is_safe:
                self._fail("each variable must be in a body literal without 'not'; after 'not', _ is anything", start)
            else:
                clauses[clause.renumbered()] = None
        return tuple(clauses), exceptions

    def _clause(self) -> Clause:
        head = FALSE if self._token[0] == ":-" else self._atom()
        body: list[Atom] = []
        negated: list[Atom] = []
        separator = ":-"
        while self._accept(separator):
            separator = ","
            if len(body) + len(negated) == MAX_LITERALS:
                self._fail(f"a clause has at most {MAX_LITERALS} literals; shorten it")
            if self._accept("not"):
                negated.append(self._atom(negated=True))
            else:
                body.append(self._atom())
        if not self._accept("."):
            self._expected(f"'{separator}' or a full stop")
        return Clause(head, tuple(body), tuple(negated))

    def _atom(self, negated: bool = False) -> Atom:
        if self._token.lastgroup not in ("name", "quoted"):
            self._expected("a predicate, in lower case or double quotes")
        terms = [self._term(negated)]
        if self._accept("("):
            terms.append(self._term(negated))
            while self._accept(","):
                terms.append(self._term(negated))
            if not self._accept(")"):
                self._expected("',' or ')'")
        return tuple(terms)

    def _term(self, negated: bool) -> Term:
        kind, text = self._token.lastgroup, self._token[0]
        term: Term = text
        if text == "_" and negated:
            term = ANYTHING
        elif kind == "variable":
            term = self._variables.setdefault(object() if text == "_" else text, Variable(len(self._variables)))
        elif kind in ("number", "quoted"):
            try:
                term = json.loads(text)
            except ValueError:
                self._expected("a text or number as JSON writes it")
            if isinstance(term, float) and math.isinf(term):
                self._expected("a finite number")
        elif kind != "name":
            self._expected("a variable, a name, a number or text in double quotes")
        self._accept(text)
        return term

    def _accept(self, text: str) -> bool:
        if found := self._token[0] == text:
            self._token = next(self._tokens)
        return found

    def _expected(self, wanted: str) -> NoReturn:
        self._fail(f"expected {wanted}, but found {repr(self._token[0][:30]) if self._token[0] else 'the end'}")

    def _fail(self, problem: str, place: int | None = None) -> NoReturn:
        lines = self._text[: self._token.start() if place is None else place].split("\n")
        raise InputError(f"Line {len(lines)}, column {len(lines[-1]) + 1} of the rules: {problem}")
