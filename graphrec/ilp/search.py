"""The bounded search for literals that earn their place in a clause."""

import heapq
import math
from collections.abc import Iterable
from typing import NamedTuple

from graphrec.ilp.cases import members
from graphrec.ilp.clauses import ANYTHING, Clause, Variable, variables
from graphrec.ilp.memory import FRESH, MAX_FAN_OUT, Memory, Path, opening_predicates

PRICE = 0.015  # of a literal, in examples, for each squared bit that it takes to name one
CORROBORATION = 0.2  # how far a positive that is explained already helps to pay for a clause
FLOOR = 0.1  # the share of its price that a clause pays however well it is corroborated
SMALLEST_VOCABULARY = 32  # or literals would be so cheap that several clauses beat one exception
FEW_EXCEPTIONS = 10
SHORTLIST = 100  # literals of each sign that a review considers


class Option(NamedTuple):
    """Literals that could be added to a clause, with the examples that they let through."""

    bits: int
    cost: float
    path: Path
    negated: bool

    def added_to(self, clause: Clause) -> Clause:
        if not self.negated:
            return clause._replace(body=clause.body + self.path).renumbered()
        atom = tuple(ANYTHING if type(term) is Variable and term.number >= FRESH else term for term in self.path[0])
        return clause._replace(negated=(*clause.negated, atom))


class Search:
    """Weighs clauses against the examples now in memory. The unit is one example put right."""

    def __init__(self, memory: Memory, exceptions: int, effort: int) -> None:
        self.memory, self.settings, self._effort = memory, memory.settings, effort
        # The more literals there are to choose from, the likelier that one fits by luck. With very few
        # examples there is nothing else to go on, so the price starts near zero.
        choice = math.log2(max(len(memory.paths), SMALLEST_VOCABULARY))
        self.price = self.settings.strictness * PRICE * choice**2 * len(memory) / (len(memory) + 10)
        self.price *= math.log(
            max(exceptions, FEW_EXCEPTIONS), FEW_EXCEPTIONS
        )  # The same goes for wrong labels to fit.
        self._cheapest = self.price * min([1, *self.settings.costs.values()])

    def merit(self, clause: Clause, wanted: int) -> float:
        """What the clause gains by covering `wanted` positives, less its negatives and the price of its literals."""
        return self._merit(self.memory.coverage(clause), self.cost(clause.literals), wanted)

    def cost(self, path: Path) -> float:
        costs = self.settings.costs
        return self.price * (sum(costs.get(atom[0], 1) for atom in path) if costs else len(path))

    def options_from(self, example: int, negated: bool = False) -> list[Option]:
        """The literals of one example, or their negations."""
        paths, least = self.memory.paths, self._cheapest
        own = self.memory.paths_of[next(members(example))]
        return self._options(((path, paths[path]) for path in own if paths[path].bit_count() > least), negated)

    def all_options(self) -> list[Option]:
        """The literals of all examples that say most about the concept, and the negations that do."""
        positives, negatives = self.memory.positives, self.memory.negatives
        share = positives.bit_count() / len(self.memory)
        options, least = [], self._cheapest
        for negated, side, usual in ((False, positives, share), (True, negatives, 1 - share)):
            common = {
                path: ((count := (bits & side).bit_count()) - usual * bits.bit_count()) * count / bits.bit_count()
                for path, bits in self.memory.paths.items()
                if (bits & side).bit_count() > least and not (negated and len(path) > 1)
            }
            best = set(heapq.nlargest(SHORTLIST, common, key=common.__getitem__))
            options += self._options(((path, self.memory.paths[path]) for path in common if path in best), negated)
        return options

    def refine(
        self,
        start: Clause,
        options: list[Option],
        wanted: int,
        *,
        keep: int = 0,
        exclude: int = 0,
        signs: tuple[bool, ...] = (False, True),
        beat: float = 0,
    ) -> Clause | None:
        """The best specialisation of `start` that covers `keep`, rejects `exclude` and has more merit than `beat`.

        `signs` says whether positive literals (False) and negated ones (True) may be added.
        The beam runs on the index's estimates; only the winner is proved.
        """
        covered = self.memory.coverage(start) if start.literals else self.memory.heads.get(start.head, 0)
        negatives, best, bar = self.memory.negatives, None, beat
        if start.is_safe and not covered & exclude and (merit := self.merit(start, wanted)) > bar:
            best, bar = start, merit
        prior = math.log(((covered & wanted).bit_count() + 1) / ((covered & (wanted | negatives)).bit_count() + 2))
        beam = [(start, covered)]
        while beam:
            promising = []
            for clause, covered in beam:
                spent, room = self.cost(clause.literals), self.settings.max_literals - len(clause.literals)
                if room <= 0 or self._merit(covered & ~negatives, spent + self._cheapest, wanted) <= bar:
                    continue
                least, safe = max(bar, keep.bit_count() - 1), clause.is_safe
                for option in self._applicable(clause, covered, options, signs, wanted | keep, least):
                    bits, cost = covered & option.bits, spent + option.cost
                    gained = (bits & wanted).bit_count()
                    if gained <= bar or bits & keep != keep or len(option.path) > room:
                        continue
                    # A literal that rejects nothing is of use only if it brings in an object, or binds the head's.
                    if (bits == covered and len(variables(option.path)) < 2) if safe else option.negated:
                        continue
                    wrong = (bits & negatives).bit_count()
                    ideal = self._merit(bits & ~negatives, cost, wanted)
                    if ideal <= bar:
                        continue
                    merit = ideal - self.settings.caution * wrong
                    if merit > bar and not bits & exclude and (child := option.added_to(clause)).is_safe:
                        best, bar = child, merit
                    if wrong or not safe:
                        information = gained * (math.log((gained + 1) / (gained + wrong + 2)) - prior)
                        promising.append((information - cost / 4, bits, clause, option))
            beam = self._next_beam(promising)
        if best is None:
            return None
        covered = self.memory.coverage(best)
        if covered & keep != keep or covered & exclude or self.merit(best, wanted) <= beat:
            return None
        return self._pruned(best, start, wanted, exclude)

    def _merit(self, bits: int, cost: float, wanted: int) -> float:
        gained = (bits & wanted).bit_count()
        corroborating = (bits & self.memory.positives).bit_count() - gained
        # Beyond the price that it pays off, corroboration only breaks ties.
        price = max(cost - CORROBORATION * corroborating, FLOOR * cost * (1 + 1 / (corroborating + 1)))
        return gained - self.settings.caution * (bits & self.memory.negatives).bit_count() - price

    def _options(self, paths: Iterable[tuple[Path, int]], negated: bool) -> list[Option]:
        """Ties go to the literal met last: saturation adds the more general facts after those they come from."""
        usable = [(path, bits) for path, bits in paths if not negated or len(path) == 1]
        return [Option(~bits if negated else bits, self.cost(path), path, negated) for path, bits in reversed(usable)]

    def _applicable(
        self, clause: Clause, covered: int, options: list[Option], signs: tuple[bool, ...], wanted: int, least: float
    ) -> list[Option]:
        """The options that leave the clause more than `least` of its wanted positives."""
        opening, known, wanted = opening_predicates(clause), set(clause.literals), covered & wanted
        # Under Object Identity a second `has_car` means another car, which only the clause's bindings can tell.
        usable = [o for o in options if (o.bits & wanted).bit_count() > least and o.path[0][0] not in opening]
        if opening and self._effort > covered.bit_count() * MAX_FAN_OUT:
            table = self.memory.extensions(clause, covered)
            self._effort -= sum((bits & covered).bit_count() for bits in table.sometimes.values())
            if False in signs:
                common = ((path, bits) for path, bits in table.sometimes.items() if (bits & wanted).bit_count() > least)
                usable += self._options(common, False)
            if True in signs:
                telling = covered & self.memory.negatives
                usable += self._options(((path, bits) for path, bits in table.always.items() if bits & telling), True)
        return [option for option in usable if option.negated in signs and option.path[0] not in known]

    def _next_beam(self, promising: list[tuple[float, int, Clause, Option]]) -> list[tuple[Clause, int]]:
        beam: dict[int, Clause] = {}
        for _, bits, clause, option in sorted(promising, key=lambda entry: -entry[0]):
            if len(beam) == self.settings.beam:
                break
            if bits not in beam:
                beam[bits] = option.added_to(clause)
        return [(clause, bits) for bits, clause in beam.items()]

    def _pruned(self, clause: Clause, start: Clause, wanted: int, exclude: int) -> Clause:
        """Drop the added literals that later ones have made needless."""
        if len(clause.literals) - len(start.literals) > 1:
            for atom in clause.body[len(start.body) :] + clause.negated[len(start.negated) :]:
                shorter = clause.without([atom]).renumbered()
                if (
                    shorter.is_safe
                    and len(shorter.literals) < len(clause.literals)
                    and not self.memory.coverage(shorter) & exclude
                    and self.merit(shorter, wanted) >= self.merit(clause, wanted)
                ):
                    return self._pruned(shorter, start, wanted, exclude)
        return clause
