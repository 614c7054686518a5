"""Many observed examples at once. A set of them is an integer, with one bit for each."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from graphrec.ilp.clauses import Atom, Clause, variables
from graphrec.ilp.facts import World
from graphrec.ilp.matching import proves

MAX_CACHED = 5000


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Cases:
    """Examples in their worlds. No clause is tried on the same example twice."""

    def __init__(self, observed: Iterable[tuple[Atom, World]] = ()) -> None:
        self.examples: list[Atom] = []
        self.worlds: list[World] = []
        self._covered: dict[Clause, tuple[int, int]] = {}
        self._possible: dict[tuple[Atom, Atom], tuple[int, int]] = {}
        for example, world in observed:
            self.append(example, world)

    def __len__(self) -> int:
        return len(self.examples)

    def append(self, example: Atom, world: World) -> None:
        self.examples.append(example)
        self.worlds.append(world)
        if len(self._covered) > MAX_CACHED:
            self._covered.clear()
            self._possible.clear()

    def named(self, bits: int) -> tuple[Atom, ...]:
        return tuple(self.examples[number] for number in members(bits))

    def coverage(self, clause: Clause) -> int:
        """The examples that the clause proves."""
        tried, covered = self._covered.get(clause, (0, 0))
        if tried < len(self):
            candidates = (1 << len(self)) - (1 << tried)
            # For a single new example, a proof is quicker than the prefilter.
            for atom in clause.body if len(self) - tried > 1 else ():
                candidates &= self._prefilter(clause.head, atom)
            for number in members(candidates):
                covered |= proves(clause, self.examples[number], self.worlds[number]) << number
            self._covered[clause] = len(self), covered
        return covered

    def _prefilter(self, head: Atom, atom: Atom) -> int:
        """The examples in which a literal could hold, found without a proof."""
        tried, possible = self._possible.get((head, atom), (0, 0))
        if tried < len(self):
            is_test = len(atom) > 1 and set(variables([atom])) <= set(head)
            # Picks the literal's fact out of `atom + example`, far faster than substituting.
            ground = itemgetter(
                *(len(atom) + head.index(t) if t in variables([head]) else n for n, t in enumerate(atom))
            )
            for number in range(tried, len(self)):
                example, world = self.examples[number], self.worlds[number]
                if len(example) == len(head) and (
                    ground(atom + example) in world if is_test else world.select(atom[0], 0, atom[0])
                ):
                    possible |= 1 << number
            self._possible[head, atom] = len(self), possible
        return possible
