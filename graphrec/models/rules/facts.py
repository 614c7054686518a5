"""What a rule can say of an item. A fact is a predicate and a value, such as `mentions debt`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphrec.ilp import OCCURRENCES
from graphrec.models.features import Features
from graphrec.models.terms import Hierarchy, Slot


class Predicate(NamedTuple):
    slots: tuple[Slot, ...]
    phrase: str  # follows "stories", or "stories that" if it is about words
    cost: float = 1.0  # to the learner, which takes the cheapest of several literals that do as well
    occurrences: tuple[float, float] = OCCURRENCES["occ_1m"]

    @property
    def of_words(self) -> bool:
        return self.slots[0] in TEXT


TEXT: tuple[Slot, ...] = ("summary", "title")
TIMES = {"occ_1": "once", "occ_2": "twice", "occ_12": "once or twice", "occ_2m": "twice or more", "occ_m": "often"}

_COMMON = {
    "occ_2m": Predicate(TEXT, "mention {} twice or more", 1.3, OCCURRENCES["occ_2m"]),
    "title": Predicate(("title",), "have {} in the title", 1.2),
    "mentions": Predicate(TEXT, "mention {}"),
    "by": Predicate(("authors",), "by {}"),
}
USUAL = _COMMON | {
    "source": Predicate(("source",), "from {}"),
    "section": Predicate(("section",), "in the {} section"),
    "tagged": Predicate(("tags",), "tagged {}"),
    "about": Predicate(("concepts",), "about {}", 0.8),
}
# Figure 2 of the paper. Its slots and words are objects that each belong to one item, so a chain such as
# `slot_title(X, T), prolog(T, W), occ_12(W)` says just what `title_occ_12(X, prolog)` does.
PUBLISHED = (
    {
        f"{slot}_{name}": Predicate((slot,), f"have {{}} {times} in the {slot}", 1.0, OCCURRENCES[name])
        for slot in TEXT
        for name, times in TIMES.items()
    }
    | {"summary": Predicate(("summary",), "have {} in the summary")}
    | {name: _COMMON[name] for name in ("title", "mentions", "by")}
)
MATCHES = "matches"  # Its value is an expression. The learner never proposes it.
WRITTEN = USUAL | {MATCHES: Predicate(TEXT, "match “{}”")}
PREDICATES = PUBLISHED | WRITTEN


class Describer(NamedTuple):
    hierarchy: Hierarchy
    as_published: bool

    @property
    def predicates(self) -> dict[str, Predicate]:
        return PUBLISHED if self.as_published else USUAL

    def facts(self, items: Sequence[Features]) -> list[dict[str, str]]:
        """Each item's facts, with their values as they are shown. One about a concept is about all above it too."""
        return [kept[1] if (kept := item.facts) and kept[0] == self else self._keep(item) for item in items]

    def _labelled(self, item: Features) -> Iterator[tuple[str, str]]:
        slots = self.hierarchy.describe(item, as_published=self.as_published)
        for name, predicate in self.predicates.items():
            terms, (least, most) = [term for slot in predicate.slots for term in slots[slot]], predicate.occurrences
            counts = Counter([value for value, _ in terms])
            yield from (
                (f"{name} {value}", label) for value, label in dict(terms).items() if least <= counts[value] <= most
            )

    def _keep(self, item: Features) -> dict[str, str]:
        facts = {sys.intern(fact): label for fact, label in self._labelled(item)}
        item.facts = (self, facts)
        return facts
