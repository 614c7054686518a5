"""An item as both learners see it: a bag of terms in each slot."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Literal, get_args

from graphrec.models.features import Features
from graphrec.store.rules import Node
from graphrec.words import STOP_WORDS, fold, stem, words

Slot = Literal["title", "authors", "summary", "concepts", "tags", "section", "source"]
type Term = tuple[str, str]  # what is compared, such as a stem or a URI, and how it is shown

SLOTS: tuple[Slot, ...] = get_args(Slot)
MAX_WORDS = 300  # of a slot; some feeds give a whole article as its summary
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_STEPS = 8
MAX_ANCESTORS = 30
_PARTS = re.compile(r"""[^.,:;!?()"„“”«»'’]+""")  # of a piece, without punctuation or an elided article


class Hierarchy:
    """The part of the ontology that lies above the items met so far. `Corpus.read_ancestors` adds to `nodes`."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self._lineages: dict[str, tuple[Term, ...]] = {}
        # For each slot, the terms in one of its pieces.
        self.terms: dict[Slot, Callable[[str], tuple[Term, ...]]] = dict.fromkeys(SLOTS, name_terms)
        self.terms |= {"title": word_terms, "summary": word_terms, "concepts": self.lineage}

    def lineage(self, uri: str) -> tuple[Term, ...]:
        """A concept and its ancestors, the nearest first."""
        if uri not in self._lineages:
            found = level = {uri: None}
            for _ in range(MAX_STEPS):
                level = {above: None for below in level for above in self.nodes[below].parents if above not in found}
                found = found | level
            self._lineages[uri] = tuple((one, self.nodes[one].label) for one in islice(found, MAX_ANCESTORS + 1))
        return self._lineages[uri]

    def pieces(self, item: Features, *, as_published: bool) -> dict[Slot, Iterable[str]]:
        """What each slot of an item is made of."""
        published: dict[Slot, Iterable[str]] = {
            "title": _between_spaces(item.title, item.language),
            "authors": item.authors,
            "summary": _between_spaces(item.summary, item.language),
        }
        if as_published:
            return published
        section, source = [item.section or ""], [item.source or ""]
        return published | {"concepts": item.concepts, "tags": item.tags, "section": section, "source": source}

    def describe(self, item: Features, *, as_published: bool) -> dict[Slot, list[Term]]:
        """An item's terms, with their repeats."""
        slots = self.pieces(item, as_published=as_published)
        return {slot: list(chain.from_iterable(map(self.terms[slot], pieces))) for slot, pieces in slots.items()}


@lru_cache(maxsize=50_000)
def word_terms(text: str) -> tuple[Term, ...]:
    return tuple((stem(word), word) for word in words(text) if word not in STOP_WORDS and not word.isdigit())


def name_terms(name: str) -> tuple[Term, ...]:
    """A name is one term, as `l_sterling` is in the paper."""
    return ((" ".join(fold(name).split()), name),) if name else ()


def _between_spaces(text: str, language: str) -> list[str]:
    """No word has a space in it, and these pieces recur so often that their terms are worth remembering."""
    pieces = text[:MAX_CHARACTERS].split()[:MAX_WORDS]
    if language == "en":
        return pieces
    return [word for piece in pieces for word in _PARTS.findall(piece) if word.lower() not in _stop_words(language)]


@cache
def _stop_words(language: str) -> frozenset[str]:
    from stop_words import safe_get_stop_words

    return frozenset(safe_get_stop_words(language))
