"""Every name of every concept, indexed for matching, with the relations that help to choose among senses."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphrec.annotation.senses import ANY_LANGUAGE, Sense, as_spelt, senses
from graphrec.annotation.tokens import Token
from graphrec.model import Concept, Relation
from graphrec.store.concepts import Stored

MIN_FUZZY_LENGTH = 7  # shorter words are one typo away from too many others
RELATEDNESS = (1.0, 1.0, 0.7, 0.4, 0.2)  # of two concepts, by the steps between them through a common ancestor
SPELLINGS = 50_000  # whose senses are remembered


class Match(NamedTuple):
    """The tokens from `first` up to `last`, and the senses that they may have."""

    first: int
    last: int
    senses: list[Sense]


class Lexicon:
    def __init__(self, concepts: Sequence[Stored], relations: Iterable[Relation]) -> None:
        self.concepts: dict[str, Concept] = {}
        self._senses: dict[tuple[str, ...], tuple[Sense, ...]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        self._fitting: dict[tuple[object, ...], list[Sense]] = {}
        self.add(concepts)

        common = (sense for found in self._senses.values() for sense in found if sense.spelling == "common")
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for word in sorted({word for sense in common for word in sense.words if len(word) >= MIN_FUZZY_LENGTH}):
            self._spellings[word[0]].append(word)

        # Each URI is held once, and in lists: sets of one would take four times the room.
        canonical = {stored.concept.uri: stored.same_as or stored.concept.uri for stored in concepts}
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._related: dict[str, set[str]] = defaultdict(set)
        for relation in relations:
            source, target = (canonical.get(uri, uri) for uri in (relation.source, relation.target))
            if relation.type == "RELATED":
                self._related[source].add(target)
                self._related[target].add(source)
            else:
                self._parents[source].append(target)
        self._ancestors: dict[str, dict[str, int]] = {}

    def extended(self, concepts: Sequence[Stored]) -> Lexicon:
        """This lexicon with more names, at a fraction of the cost of building it again."""
        wider = copy.copy(self)
        wider.concepts, wider._senses = dict(self.concepts), dict(self._senses)
        wider._prefixes, wider._fitting = set(self._prefixes), {}
        wider.add(concepts)
        return wider

    def add(self, concepts: Sequence[Stored]) -> None:
        self.concepts.update((stored.concept.uri, stored.concept) for stored in concepts)
        for stored in concepts:
            for sense in senses(stored, self.concepts.get(stored.same_as or "", stored.concept)):
                key = sense.key
                self._senses[key] = (*self._senses.get(key, ()), sense)
                self._prefixes.update(key[:length] for length in range(1, len(key)))

    def matches(self, tokens: list[Token], language: str = "en") -> Iterator[Match]:
        """Every run of tokens that spells a name, overlapping or not."""
        for first, token in enumerate(tokens):
            key: tuple[str, ...] = (token.stem,)
            for last in range(first + 1, len(tokens) + 1):
                if found := self._senses.get(key):
                    fitting = self._fit(found, tokens[first:last], language)
                    if spelt := as_spelt(fitting, token.source, token.start):
                        yield Match(first, last, spelt)
                if key not in self._prefixes or last == len(tokens) or not tokens[last].joined:
                    break
                key = (*key, tokens[last].stem)

    def _fit(self, found: Sequence[Sense], run: list[Token], language: str) -> list[Sense]:
        """Those of the senses that may be written so. A name only gains senses, so their number is in the cache key."""
        key = len(found), language, run[0].case, *((token.text, token.word) for token in run)
        if (fitting := self._fitting.get(key)) is None:
            if len(self._fitting) >= SPELLINGS:
                self._fitting.clear()
            fitting = self._fitting[key] = [sense for sense in found if _is_written(sense, run, language)]
        return fitting

    def corrected(self, word: str) -> str | None:
        """The word of a topic's name that is one typo away from this one, and no other form of it."""
        nearest = process.extractOne(word, self._spellings.get(word[0], ()), scorer=OSA.distance, score_cutoff=1)
        return nearest[0] if nearest and nearest[0] != word and nearest[0][-1] == word[-1] else None

    def ancestors(self, uri: str) -> dict[str, int]:
        """The concept and all that lies above it, each with its distance."""
        if uri not in self._ancestors:
            found, level, distance = {uri: 0}, {uri}, 0
            while level:
                distance += 1
                level = {parent for child in level for parent in self._parents.get(child, ())} - found.keys()
                found.update(dict.fromkeys(level, distance))
            self._ancestors[uri] = found
        return self._ancestors[uri]

    def relatedness(self, others: frozenset[str]) -> Callable[[str], float]:
        """Tells how near a concept is to the nearest of these: from 0 if unrelated to 1 if adjacent."""
        far = len(RELATEDNESS)
        beside: dict[str, int] = {}
        for other in others:
            for uri, distance in self.ancestors(other).items():
                if distance < beside.get(uri, far):
                    beside[uri] = distance

        def of(one: str) -> float:
            if one in self._related and not others.isdisjoint(self._related[one]):
                return 1.0
            above = self.ancestors(one)
            distance = min([far] + [above[uri] + beside[uri] for uri in above if uri in beside])
            return RELATEDNESS[distance] if distance < far else 0.0

        return of


def _is_written(sense: Sense, run: list[Token], language: str) -> bool:
    if language == "en":
        return sense.role != "translation" and sense.fits(run)
    # In other languages only exact labels count: the language's own, and names, which need no translating.
    exact = sense.words == tuple(token.word for token in run)
    if sense.role == "translation":
        return exact and sense.language in (language, ANY_LANGUAGE) and (sense.origin != "bundled" or run[0].capital)
    if sense.origin == "own":
        return exact and sense.fits(run)
    return (
        exact
        and sense.role != "cue"
        and sense.concept.kind != "topic"
        and sense.spelling != "common"
        and (run[0].capital or sense.name[0].islower())
        and sense.fits(run)
    )
