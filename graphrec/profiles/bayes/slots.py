"""An item as both learners see it: a bag of terms in each slot."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Literal, get_args

from graphrec.profiles.collection import Collection, Features
from graphrec.store import rules
from graphrec.store.rules import Node
from graphrec.words import STOP_WORDS, fold, stem, words

Slot = Literal["title", "authors", "summary", "concepts", "tags", "section", "source"]
type Term = tuple[str, str]  # what is compared, such as a stem or a URI, and how it is shown

SLOTS: tuple[Slot, ...] = get_args(Slot)
MAX_WORDS = 300  # of a slot; some feeds give a whole article as its summary
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_STEPS = 8
MAX_ANCESTORS = 30


class Hierarchy:
    """The part of the ontology that lies above the items met so far."""

    def __init__(self, load: Callable[[Iterable[str]], dict[str, Node]]) -> None:
        self._load = load
        self.nodes: dict[str, Node] = {}
        self._lines: dict[str, tuple[Term, ...]] = {}
        # For each slot, the terms in one of its pieces.
        self.terms: dict[Slot, Callable[[str], tuple[Term, ...]]] = dict.fromkeys(SLOTS, name_terms)
        self.terms |= {"title": word_terms, "summary": word_terms, "concepts": self.line}

    @classmethod
    def of(cls, collection: Collection) -> Hierarchy:
        models, revision = collection.caches.models, collection.revisions.ontology
        kept: tuple[str, Hierarchy] | None = models.get("hierarchy")
        if kept is None or kept[0] != revision:
            kept = models["hierarchy"] = (revision, cls(partial(rules.parents, collection.database)))
        return kept[1]

    def fetch(self, uris: Iterable[str]) -> None:
        """Read these concepts and all above them, a level at a time."""
        found: dict[str, Node] = {}
        level = set(uris).difference(self.nodes)
        while level:
            found |= dict.fromkeys(level, Node()) | self._load(level)
            level = {parent for uri in level for parent in found[uri].parents}.difference(self.nodes, found)
        self.nodes.update(found)  # at once, so that no other thread meets a concept without its parents

    def line(self, uri: str) -> tuple[Term, ...]:
        """A fetched concept and its ancestors, the nearest first."""
        if uri not in self._lines:
            found = level = {uri: None}
            for _ in range(MAX_STEPS):
                level = {above: None for below in level for above in self.nodes[below].parents if above not in found}
                found = found | level
            self._lines[uri] = tuple((one, self.nodes[one].label) for one in islice(found, MAX_ANCESTORS + 1))
        return self._lines[uri]

    def pieces(self, item: Features, company: Sequence[Features], *, as_published: bool) -> dict[Slot, Iterable[str]]:
        """What each slot of an item is made of. The concepts of its `company` are fetched in the same go."""
        published: dict[Slot, Iterable[str]] = {
            "title": _between_spaces(item.title),
            "authors": item.authors,
            "summary": _between_spaces(item.summary),
        }
        if as_published:
            return published
        if not self.nodes.keys() >= item.concepts.keys():
            self.fetch(uri for other in (item, *company) for uri in other.concepts)
        section, source = [item.section or ""], [item.source or ""]
        return published | {"concepts": item.concepts, "tags": item.tags, "section": section, "source": source}

    def describe(self, item: Features, company: Sequence[Features], *, as_published: bool) -> dict[Slot, list[Term]]:
        """An item's terms, with their repeats."""
        slots = self.pieces(item, company, as_published=as_published)
        return {slot: list(chain.from_iterable(map(self.terms[slot], pieces))) for slot, pieces in slots.items()}


@lru_cache(maxsize=50_000)
def word_terms(text: str) -> tuple[Term, ...]:
    return tuple((stem(word), word) for word in words(text) if word not in STOP_WORDS and not word.isdigit())


def name_terms(name: str) -> tuple[Term, ...]:
    """A name is one term, as `l_sterling` is in the paper."""
    return ((" ".join(fold(name).split()), name),) if name else ()


def _between_spaces(text: str) -> list[str]:
    """No word has a space in it, and these pieces recur so often that their terms are worth remembering."""
    return text[:MAX_CHARACTERS].split()[:MAX_WORDS]
