"""Tells when two names are one: `Wire Guard` and `WireGuard`, a name and its initials, or a person and their surname.

An item that uses a variant shows its readers the concept's label. So that label must be public, or tell them nothing
that the variant does not.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from graphrec.knowledge.candidates import Report
from graphrec.model import Concept
from graphrec.store.population import PREFIX, learned_concept
from graphrec.words import STOP_WORDS, fold

MIN_INITIALS = 3

_BUNDLED = "urn:graphrec:concept:"
_UNSPELT = re.compile(r"[^\w+#]|_")


class Names:
    """Concepts by their labels, whatever the capitals, spaces, hyphens, plural or middle names."""

    def __init__(self, concepts: Iterable[Concept], is_public: Callable[[Concept], bool]) -> None:
        """Towns and large vocabularies are left out, since they have a near namesake of everything."""
        ours = (one for one in concepts if (_is_learned(one) and not one.matches) or one.uri.startswith(_BUNDLED))
        self._concepts = {spelling(concept.label): concept for concept in ours}
        self._people = {_outer_names(one): one for one in self._concepts.values() if one.kind == "person"}
        self._is_public = is_public

    def get(self, name: str) -> Concept | None:
        return self._concepts.get(spelling(name))

    def add(self, concept: Concept) -> Concept:
        """What is to be stored for it: itself, a variant of a concept that is here, or that concept."""
        known = self.get(concept.label)
        if not known and concept.kind == "person":
            namesake = self._people.setdefault(_outer_names(concept), concept)
            own, other = set(concept.label.split()), set(namesake.label.split())
            known = namesake if other < own or (own < other and self._is_public(namesake)) else None
        if not known:
            return self._concepts.setdefault(spelling(concept.label), concept)
        # An ontology that has a name only in the plural means that: `future` is no variant of `futures`.
        plural = not _is_learned(known) and _is_plural(known.label, concept.label)
        return known if plural or known.uri == concept.uri else variant(concept.label, known)

    def respellings(self, names: Iterable[str]) -> Iterator[Concept]:
        """Those of the names that spell a learned one in another way than by a plural, which matches as it is."""
        for name in names:
            if (known := self.get(name)) and _is_learned(known) and not _is_plural(name, known.label):
                yield variant(name, known)


def variant(name: str, concept: Concept) -> Concept:
    """A variant of a rejected concept is rejected too."""
    return replace(learned_concept(name, concept.kind), matches=(concept.uri,), retired=concept.retired)


def merged(new: Iterable[Concept], evidence: Mapping[str, Sequence[Report]], names: Names) -> list[Concept]:
    """The new concepts, some turned into variants, and those that the `evidence` on single words shows."""
    found = {concept.uri: names.add(concept) for concept in sorted(new, key=lambda one: (len(one.label), one.label))}
    for word, reports in evidence.items():
        for one in _abbreviation(word, reports, names, found.keys()):
            # A variant has no variants of its own.
            if not any(
                one.uri in other.matches or (other.matches and other.uri in one.matches) for other in found.values()
            ):
                found[one.uri] = one
    return list(found.values())


def _abbreviation(word: str, reports: Sequence[Report], names: Names, new: Collection[str]) -> Iterator[Concept]:
    """The variant, if these items use the word for one longer name only. A stored concept never becomes one."""
    uses = [(long, report) for report in reports for spot in report.spots if (long := _long_form(word, spot.name))]
    if len({long for long, _ in uses}) != 1:
        return
    short, full = names.get(word), names.get(uses[0][0])
    public = any(report.public for _, report in uses)
    if full and public and (short is None or short.uri in new):
        if word.isupper() or (full.kind == "person" and full.label.endswith(word)):
            yield variant(word, full)
    elif short and word.isupper() and (full is None or full.uri in new):
        yield variant(uses[0][0], short)


def _long_form(word: str, name: str) -> str | None:
    """The name, if the word is its initials, or else its last two words, if the word is among its own."""
    words = name.split()
    if word.isupper():
        initials = "".join(one[0] for one in words if one not in STOP_WORDS)
        return name if initials == word and len(word) >= MIN_INITIALS else None
    return " ".join(words[-2:]) if len(words) > 1 and word in words else None


def spelling(name: str) -> str:
    letters = _UNSPELT.sub("", fold(name))
    return letters.removesuffix("s") if len(letters) > 3 else letters


def _is_plural(name: str, other: str) -> bool:
    return fold(name) == fold(other) + "s"


def _outer_names(person: Concept) -> tuple[str, str]:
    return person.label.partition(" ")[0], person.label.rpartition(" ")[2]


def _is_learned(concept: Concept) -> bool:
    return concept.uri.startswith(PREFIX)
