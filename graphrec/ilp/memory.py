"""One concept's examples, indexed by the chains of literals that hold in them."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from graphrec.ilp.background import Background
from graphrec.ilp.cases import Cases, members
from graphrec.ilp.clauses import Atom, Binding, Clause, Term, Variable, variables
from graphrec.ilp.facts import World
from graphrec.ilp.matching import solutions
from graphrec.ilp.settings import Settings

type Path = tuple[Atom, ...]  # each literal after the first speaks of an object that the one before brought in

FRESH = 1000  # a path's own variables are numbered from here, clear of any clause's
MAX_BINDINGS = 24
MAX_TABLES = 300
MAX_FAN_OUT = 20  # an object in more facts than this is a hub: its paths from the head must do


@dataclass
class Extensions:
    """The paths that can be added to one clause, with the examples where they hold."""

    sometimes: dict[Path, int] = field(default_factory=dict)  # under some binding of the clause
    always: dict[Path, int] = field(default_factory=dict)  # single literals, under every binding
    read: int = 0


class Memory(Cases):
    def __init__(self, background: Background, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.positives = self.negatives = 0
        self.paths: dict[Path, int] = {}
        self.paths_of: list[list[Path]] = []
        self.heads: dict[Atom, int] = {}
        self._constants = background.constants
        self._tables: dict[Clause, Extensions] = {}

    def store(self, example: Atom, world: World, positive: bool) -> int:
        """Remember the example, and return its bit."""
        bit = 1 << len(self)
        self.append(example, world)
        self.positives |= bit * positive
        self.negatives |= bit * (not positive)
        kept = self._constants.get(example[0], ())
        objects = dict.fromkeys(value for n, value in enumerate(example) if n and n not in kept)
        names: Binding = {value: Variable(n) for n, value in enumerate(objects)}
        head = tuple(names[value] if n and n not in kept else value for n, value in enumerate(example))
        self.heads[head] = self.heads.get(head, 0) | bit
        start = [fact for value in names for fact in world.around(value)]
        self.paths_of.append(list(self._walk(example, world, names, start, self.settings.max_paths)))
        for path in self.paths_of[-1]:
            self.paths[path] = self.paths.get(path, 0) | bit
        return bit

    def extensions(self, clause: Clause, covered: int) -> Extensions:
        """What can be said of the objects that the clause's body brings in, and of further ones of their kind."""
        table = self._tables.pop(clause, None) or Extensions()
        self._tables[clause] = table
        if len(self._tables) > MAX_TABLES:
            del self._tables[next(iter(self._tables))]
        opening = opening_predicates(clause)
        for number in members(covered & ~table.read):
            example, world, bit = self.examples[number], self.worlds[number], 1 << number
            bindings = list(islice(solutions(clause, world, clause.head, example), MAX_BINDINGS))
            further = [fact for value in example[1:] for fact in world.around(value) if fact[0] in opening]
            walks = []
            for binding in bindings:
                nearby = [world.around(value) for term, value in binding.items() if term not in clause.head]
                near = [fact for facts in nearby if len(facts) <= MAX_FAN_OUT for fact in facts]
                names = {value: term for term, value in binding.items()}
                walks.append(
                    self._walk(example, world, names, near + further, self.settings.max_paths // len(bindings))
                )
            for path in {path: None for walk in walks for path in walk}:
                table.sometimes[path] = table.sometimes.get(path, 0) | bit
                if len(path) == 1 and all(path in walk for walk in walks):
                    table.always[path] = table.always.get(path, 0) | bit
        table.read |= covered
        return table

    def _walk(self, example: Atom, world: World, names: Binding, start: Iterable[Atom], limit: int) -> dict[Path, None]:
        """The paths that begin with one of these facts, shortest first, with objects turned into variables."""
        found: dict[Path, None] = {}
        constants, depth, concept, known = self._constants, self.settings.depth, example[0], len(names)
        queue: deque[tuple[Path, Binding, Atom, Sequence[Atom]]] = deque([((), names, (), list(start))])
        while queue and limit > 0:
            path, named, arrival, facts = queue.popleft()
            for fact in facts[:limit]:
                if fact is arrival or (fact[0] == concept and len(fact) == len(example)):
                    continue
                kept, terms, met = constants.get(fact[0], ()), list(fact), named
                objects: list[Term] = []
                for position in range(1, len(fact)):
                    if position not in kept:
                        if (value := fact[position]) not in met:
                            met = {**met, value: Variable(FRESH + len(met) - known)}
                            objects.append(value)
                        terms[position] = met[value]
                longer = (*path, tuple(terms))
                found[longer] = None
                if len(longer) < depth:
                    for value in objects:
                        queue.append((longer, met, fact, world.around(value)))
            limit -= len(facts)
        return found


def opening_predicates(clause: Clause) -> set[str]:
    """The predicates by which the body goes beyond the objects of the head."""
    return {atom[0] for atom in clause.body if any(variable not in clause.head for variable in variables([atom]))}
