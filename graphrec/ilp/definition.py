"""One concept's clauses, and the operators that revise them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import reduce
from operator import or_

from graphrec.ilp.cases import members
from graphrec.ilp.clauses import Atom, Clause
from graphrec.ilp.matching import proves
from graphrec.ilp.memory import Memory
from graphrec.ilp.search import Search

REVIEWS_PER_DOUBLING = 8


class Revision(StrEnum):
    """What it took to be right on an example. Of those that apply, the first that works is used."""

    NONE = "none"
    ABDUCED = "abduced"
    GENERALISED = "generalised"
    NEW_CLAUSE = "new clause"
    POSITIVE_EXCEPTION = "positive exception"
    SPECIALISED = "specialised"
    NEGATED_LITERAL = "negated literal"
    NEGATIVE_EXCEPTION = "negative exception"


class Definition:
    """The exceptions are exactly the examples that the clauses get wrong, so the whole is right on every one."""

    def __init__(self, memory: Memory, clauses: Iterable[Clause], given: Sequence[Clause], fixed: Sequence[Clause]):
        self.memory, self.clauses, self._given, self.fixed = memory, list(clauses), given, fixed

    def exceptions(self) -> dict[Atom, bool]:
        covered, memory = self._coverage(self.clauses), self.memory
        missed, mistaken = memory.named(memory.positives & ~covered), memory.named(memory.negatives & covered)
        return dict.fromkeys(missed, True) | dict.fromkeys(mistaken, False)

    def revise(self, example: int) -> Revision:
        """Take account of the example that has just been stored."""
        positive, revision = bool(example & self.memory.positives), Revision.NONE
        if bool(example & self._coverage(self.clauses)) != positive:
            # Each exception is a search that failed, and makes it likelier that this label is wrong too.
            search = Search(self.memory, wrong := self._wrong(), self.memory.settings.effort // wrong)
            revision = self._cover(example, search) if positive else self._reject(example, search)
            self.clauses = self._tidied(self.clauses)
        count = len(self.memory)
        if self.memory.settings.review and count % max(1, (1 << count.bit_length() - 1) // REVIEWS_PER_DOUBLING) == 0:
            self.review()
        return revision

    def review(self) -> None:
        """Learn a second theory from all examples at once and keep the better, so that no accident of order sticks."""
        memory = self.memory
        if not memory.positives:
            return
        search = Search(memory, self._wrong(), memory.settings.effort)
        fresh = [clause for clause in self.clauses if self._is_protected(clause)]
        options, room = search.all_options(), len(fresh) + memory.settings.max_clauses
        while (wanted := memory.positives & ~self._coverage(fresh)) and len(fresh) < room:
            best = max(self.clauses, key=lambda clause: search.merit(clause, wanted), default=None)
            bar = max(search.merit(best, wanted), 0) if best else 0
            best = best if bar else None
            for head in [head for head, bits in memory.heads.items() if bits & wanted]:
                if found := search.refine(Clause(head), options, wanted, beat=bar):
                    best, bar = found, search.merit(found, wanted)
            if best is None:
                break
            fresh.append(best)
        self.clauses = max(self._tidied(fresh), self.clauses, key=lambda clauses: self._merit(clauses, search))

    def _cover(self, example: int, search: Search) -> Revision:
        memory, number = self.memory, next(members(example))
        options = search.options_from(example)
        missed = memory.positives & ~self._coverage(self.clauses)
        revisable = [clause for clause in self.clauses if clause not in self.fixed]
        for clause in sorted(revisable, key=lambda clause: -memory.coverage(clause).bit_count()):
            # Keep what the clause and the example share, then add what else all its positives have in common.
            covered = memory.coverage(clause)
            wanted = memory.positives & ~self._coverage(other for other in self.clauses if other != clause)
            general = search.refine(
                self._shared(clause, number),
                options,
                wanted,
                keep=covered & memory.positives | example,
                exclude=memory.negatives & ~covered,
                signs=(False,),
                beat=max(search.merit(clause, wanted), 0),
            )
            if general:
                self.clauses[self.clauses.index(clause)] = general
                return Revision.GENERALISED
        if len(revisable) < memory.settings.max_clauses:
            head = next(head for head, bits in memory.heads.items() if bits & example)
            if new := search.refine(Clause(head), options, missed, keep=example):
                self.clauses.append(new)
                return Revision.NEW_CLAUSE
        return Revision.POSITIVE_EXCEPTION

    def _reject(self, example: int, search: Search) -> Revision:
        culprits = [clause for clause in self.clauses if self.memory.coverage(clause) & example]
        if any(clause in self.fixed for clause in culprits):
            return Revision.NEGATIVE_EXCEPTION
        outcomes = {self._specialise(clause, example, search) for clause in culprits}
        return max(outcomes, key=list(Revision).index)

    def _specialise(self, clause: Clause, example: int, search: Search) -> Revision:
        keep = self.memory.coverage(clause) & self.memory.positives
        for revision, negated in ((Revision.SPECIALISED, False), (Revision.NEGATED_LITERAL, True)):
            if negated or keep:
                options = search.options_from(example if negated else keep, negated)
                beat = search.merit(clause, keep)
                special = search.refine(clause, options, keep, keep=keep, exclude=example, signs=(negated,), beat=beat)
                if special:
                    self.clauses[self.clauses.index(clause)] = special
                    return revision
        return Revision.NEGATIVE_EXCEPTION

    def _shared(self, clause: Clause, number: int) -> Clause:
        """A largest part of the clause that the example satisfies."""
        example, world = self.memory.examples[number], self.memory.worlds[number]
        dropped = list(clause.literals)
        for atom in clause.literals:
            fewer = [other for other in dropped if other != atom]
            if proves(clause.without(fewer), example, world):
                dropped = fewer
        return clause.without(dropped).renumbered()

    def _tidied(self, clauses: list[Clause]) -> list[Clause]:
        """Without the clauses whose positives others cover too, the weakest going first."""
        kept, positives = list(dict.fromkeys(clauses)), self.memory.positives
        for clause in sorted(kept, key=lambda clause: (self.memory.coverage(clause) & positives).bit_count()):
            others = [other for other in kept if other != clause]
            alone = self.memory.coverage(clause) & positives & ~self._coverage(others)
            if not alone and not self._is_protected(clause):
                kept = others
        return kept

    def _is_protected(self, clause: Clause) -> bool:
        """A given clause stands until an example contradicts it, and a fixed one for good."""
        return clause in self.fixed or (
            clause in self._given and not self.memory.coverage(clause) & self.memory.negatives
        )

    def _merit(self, clauses: list[Clause], search: Search) -> float:
        wanted, total = self.memory.positives, 0.0
        for clause in sorted(clauses, key=lambda clause: -search.merit(clause, self.memory.positives)):
            total += search.merit(clause, wanted)
            wanted &= ~self.memory.coverage(clause)
        return total

    def _wrong(self) -> int:
        """How many examples the clauses get wrong."""
        return (self.memory.positives ^ self._coverage(self.clauses)).bit_count()

    def _coverage(self, clauses: Iterable[Clause]) -> int:
        return reduce(or_, map(self.memory.coverage, clauses), 0)
