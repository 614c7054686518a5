"""Background knowledge, and the three ways it completes an example: abstraction, saturation and abduction."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice

from graphrec.errors import InputError
from graphrec.ilp.clauses import FALSE, Atom, Clause, ground_atoms, substitute, variables, write
from graphrec.ilp.facts import Facts, World
from graphrec.ilp.matching import proves, solutions
from graphrec.ilp.theory import Theory

type Intervals = Mapping[str, tuple[float, float]]

OCCURRENCES: Intervals = {
    "occ_1": (1, 1),
    "occ_2": (2, 2),
    "occ_m": (3, math.inf),
    "occ_12": (1, 2),
    "occ_2m": (2, math.inf),
    "occ_1m": (1, math.inf),
}
MAX_DERIVED = 1_000_000
MAX_DERIVED_PER_EXAMPLE = 50_000
MAX_HYPOTHESES = 100


class Background:
    """What holds for every example. Any number of learners can share one.

    `rules` is Datalog that saturates the facts, and may hold integrity constraints (`:- long(C), short(C).`).
    `constants` gives, by predicate, the argument positions (from 1) whose values stay in clauses.
    `intervals` gives, by predicate, the named ranges that replace its last argument.
    `abducible` names the predicates whose facts may be missing.
    """

    def __init__(
        self,
        facts: Iterable[Atom] = (),
        *,
        rules: str | Theory = "",
        constants: Mapping[str, Iterable[int]] | None = None,
        intervals: Mapping[str, Intervals] | None = None,
        abducible: Iterable[str] = (),
    ) -> None:
        stated = Theory.parse(rules)
        if any(rule.negated for rule in stated.clauses) or not all(stated.exceptions.values()):
            raise InputError("Background rules cannot use 'not': put such a rule among the learner's fixed clauses")
        self.constants = {predicate: frozenset(positions) for predicate, positions in (constants or {}).items()}
        if any(type(position) is not int or position < 1 for kept in self.constants.values() for position in kept):
            raise InputError("Constants are declared by argument position, from 1: for example {'about': [2]}")
        self._rules, self._intervals, self.abducible = stated.clauses, intervals or {}, frozenset(abducible)
        self._facts = self._saturate(Facts(self._abstract([*facts, *stated.exceptions])), MAX_DERIVED)
        if FALSE in self._facts:
            raise InputError("The background facts break an integrity constraint: correct the facts or the constraint")

    def observe(self, facts: Iterable[Atom]) -> Facts:
        """The world of an example with these facts of its own."""
        return self._saturate(Facts(self._abstract(facts), self._facts), MAX_DERIVED_PER_EXAMPLE)

    def discretise(self, measurement: Atom) -> Iterator[tuple[Atom, bool]]:
        """For each interval of the measurement's predicate, its atom and whether the value lies in it."""
        predicate, subject, value = measurement[0], measurement[1:-1], measurement[-1]
        if predicate not in self._intervals or isinstance(value, str):
            raise InputError(f"{write(measurement)} cannot be abstracted: it needs intervals, and a number at its end")
        return (((name, *subject), low <= value <= high) for name, (low, high) in self._intervals[predicate].items())

    def abduce(
        self, clauses: Sequence[Clause], example: Atom, observe: Callable[[tuple[Atom, ...]], World], most: int
    ) -> tuple[Atom, ...]:
        """The fewest missing facts that let a clause prove the example and break no constraint; else none."""
        known = observe(())
        if any(proves(clause, example, known) for clause in clauses):
            return ()
        for clause, assumed in islice(self._hypotheses(clauses, example, known, most), MAX_HYPOTHESES):
            if assumed and FALSE not in (world := observe(assumed)) and proves(clause, example, world):
                return assumed
        return ()

    def _hypotheses(
        self, clauses: Sequence[Clause], example: Atom, world: World, most: int
    ) -> Iterator[tuple[Clause, tuple[Atom, ...]]]:
        for count in range(1, most + 1):
            for clause in clauses:
                doubtful = [atom for atom in clause.body if atom[0] in self.abducible]
                for missing in islice(combinations(doubtful, count), MAX_HYPOTHESES):
                    rest = Clause(clause.head, tuple(atom for atom in clause.body if atom not in missing))
                    for binding in solutions(rest, world, clause.head, example):
                        assumed = tuple(substitute(atom, binding) for atom in missing)
                        if variables(assumed):  # abduction invents facts, never objects
                            break
                        yield clause, tuple(fact for fact in assumed if fact not in world)

    def _abstract(self, facts: Iterable[Atom]) -> list[Atom]:
        abstracted = []
        for fact in ground_atoms(facts):
            if fact[0] in self._intervals:
                abstracted += [atom for atom, holds in self.discretise(fact) if holds]
            else:
                abstracted.append(fact)
        return abstracted

    def _saturate(self, world: Facts, limit: int) -> Facts:
        """Add all that the rules derive. Each round joins only the facts that the last one added."""
        new, room = list(world.own), limit
        while new and self._rules:
            derived = list(islice(self._consequences(new, world), room + 1))
            room -= len(derived)
            if room < 0:
                raise InputError(f"The background rules derive over {limit:,} facts: make the rules narrower")
            new = world.extend(derived)
        return world

    def _consequences(self, new: list[Atom], world: Facts) -> Iterator[Atom]:
        found = set()
        for rule in self._rules:
            for atom in rule.body:
                for fact in [fact for fact in new if fact[0] == atom[0]]:
                    for binding in solutions(rule, world, atom, fact):
                        if (head := substitute(rule.head, binding)) not in found and head not in world:
                            found.add(head)
                            yield head
