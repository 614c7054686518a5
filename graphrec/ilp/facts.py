"""Indexed sets of ground facts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Protocol

from graphrec.ilp.clauses import Atom, Term


class World(Protocol):
    """All that is true where an example is observed. What it lacks is false."""

    def __contains__(self, fact: Atom) -> bool: ...

    def select(self, predicate: str, position: int, value: Term) -> Sequence[Atom]:
        """The predicate's facts with this value at this position; position 0 holds the predicate itself."""

    def around(self, value: Term) -> Sequence[Atom]:
        """The facts that mention this object."""


class Facts:
    """A world of stored facts, laid over a shared one without copying it. Indexes are built on first use."""

    def __init__(self, facts: Iterable[Atom] = (), below: Facts | None = None) -> None:
        self._below = below
        self._columns: dict[str, dict[int, dict[Term, list[Atom]]]] = {}
        self._named: dict[str, list[Atom]] = {}
        self.own: dict[Atom, None] = {}
        self.extend(facts)

    def extend(self, facts: Iterable[Atom]) -> list[Atom]:
        """Store the facts, and return those that are new."""
        known = self._below.own if self._below else {}
        new = {fact: None for fact in facts if fact not in self.own and fact not in known}
        self.own |= new
        for fact in new:
            self._named.setdefault(fact[0], []).append(fact)
        for predicate in self._columns.keys() & {fact[0] for fact in new} if self._columns else ():
            del self._columns[predicate]
        vars(self).pop("_mentions", None)
        return list(new)

    def __contains__(self, fact: Atom) -> bool:
        return fact in self.own or (self._below is not None and fact in self._below.own)

    def select(self, predicate: str, position: int, value: Term) -> Sequence[Atom]:
        own = self._named.get(predicate, [])
        if own and position:
            own = self._column(predicate, position).get(value, [])
        below = self._below.select(predicate, position, value) if self._below else ()
        return [*own, *below] if own and below else own or below

    def around(self, value: Term) -> Sequence[Atom]:
        own = self._mentions.get(value, ())
        below = self._below._mentions.get(value, ()) if self._below else ()
        return [*own, *below] if own and below else own or below

    def _column(self, predicate: str, position: int) -> dict[Term, list[Atom]]:
        columns = self._columns.setdefault(predicate, {})
        if position not in columns:
            column = defaultdict(list)
            for fact in self._named[predicate]:
                if position < len(fact):
                    column[fact[position]].append(fact)
            columns[position] = column
        return columns[position]

    @cached_property
    def _mentions(self) -> dict[Term, list[Atom]]:
        mentions = defaultdict(list)
        for fact in self.own:
            for value in fact[1:]:
                mentions[value].append(fact)
        return mentions
