"""Hybrid retrieval: what some words match as they stand, by the concepts that they name, and by their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Event

import numpy as np
from numpy.typing import NDArray

from graphrec.annotation.embeddings import Vector, unit
from graphrec.index.hashing import Rows
from graphrec.models.batch import Scores
from graphrec.models.cache import UserLoader
from graphrec.models.user import Component
from graphrec.query.tree import Term
from graphrec.ranking.lookup import Lookup, Search, word_searches
from graphrec.ranking.prerank import greatest
from graphrec.store import lucene
from graphrec.store.node_sets import Nodes
from graphrec.store.retrieval import DEEPER, Matches, View

# Where the best match by words scores 1:
CONCEPT_MATCH = 1.2  # an item that is wholly about the concept, which is surer than a word with several senses
PARTIAL_MATCH = 0.8  # the best of those that have only some of the words
MEANING = 0.6  # a cosine of 1

NEAREST = 0.04  # of the depth of a search, the share that is looked at of the nearest items
# The cosines from which an item matches: with none of the words, with some, and with some of a sentence's.
# The best partial matches of a sentence have several of its words, so they need less besides.
NEAR, RELATED, RELATED_TO_SENTENCE = 0.38, 0.33, 0.25
SENTENCE = 4  # words

# So many items, and what their mean counts beside a query. It is shrunk as if some more were zero.
FEEDBACK, FEEDBACK_WEIGHT, FEEDBACK_PRIOR = 100, 4.0, 10

# How well an item matches in each way, from 0 to 1, and whether it has all of the words.
MATCH = np.dtype([("words", float), ("concepts", float), ("meaning", float), ("has_words", bool)])


@dataclass(frozen=True)
class Matching:
    """Neo4j's numbers for some nodes, in order and whoever may see them, each with a MATCH."""

    nodes: Rows
    by: NDArray[np.void]
    exhaustive: bool = True  # a deeper search would find no more
    assumed: Sequence[int] = ()  # It holds only if the user may see these nodes, which has yet to be checked.

    @classmethod
    def of(cls, nodes: Nodes, exhaustive: bool = True, **ways: Scores | float) -> Matching:
        by, order = np.zeros(len(nodes), MATCH), np.argsort(nodes)
        for way, values in ways.items():
            by[way] = values
        return cls(np.asarray(nodes, np.intp)[order], by[order], exhaustive)

    def merged(self, other: Matching) -> Matching:
        nodes = np.union1d(self.nodes, other.nodes)
        by, more = self.at(nodes), other.at(nodes)
        for way in MATCH.names or ():
            by[way] = np.maximum(by[way], more[way])
        return Matching(nodes, by, self.exhaustive and other.exhaustive)

    def at(self, nodes: Nodes) -> NDArray[np.void]:
        """With zeros for any that did not match."""
        places = self.nodes.searchsorted(nodes)
        places[np.append(self.nodes, -1)[places] != nodes] = len(self.nodes)
        return np.append(self.by, np.zeros(1, MATCH))[places]

    def where(self, kept: NDArray[np.bool_]) -> Matching:
        return Matching(self.nodes[kept], self.by[kept], self.exhaustive)

    @property
    def whole(self) -> NDArray[np.bool_]:
        """Whether each has every word, or a concept in its place."""
        whole: NDArray[np.bool_] = self.by["has_words"] | (self.by["concepts"] > 0)
        return whole

    @property
    def relevance(self) -> Scores:
        by = self.by
        relevance: Scores = by["words"] + concept_gain(by["words"], by["concepts"]) + meaning_gain(by["meaning"])
        return relevance


def word_match(scores: Sequence[float], best: float | None) -> Scores:
    match: Scores = np.sqrt(np.array(scores, float) / (best or max(scores, default=1.0)))
    return match


def concept_match(coverage: Scores) -> Scores:
    """From a row for each named concept, with each item's product with all that lies under it."""
    match: Scores = CONCEPT_MATCH * np.sqrt(np.minimum(coverage, 1)).mean(axis=0) * coverage.all(axis=0)
    return match


def concept_gain(by_words: Scores, by_concepts: Scores) -> Scores:
    """A concept stands in for the words, so it adds only what they leave wanting."""
    return np.maximum(by_concepts - by_words, 0)


def meaning_gain(cosines: Scores) -> Scores:
    return MEANING * np.maximum(cosines, 0)


# A guess that the user may see some items saves a trip. Once one has been wrong, none is made for the rest of the day.
GUESSED_WRONG = Component[Event](lambda *_: Event(), inputs=lambda user: user.today)


class Hybrid:
    """A request, as a user understands it."""

    def __init__(self, user: UserLoader, words: list[Term], lookup: Lookup, *, guessing: bool) -> None:
        self.user, self.words, self._lookup, self._guessing = user, words, lookup, guessing
        self._assumed: list[int] = []
        seeds = [part.concept.uri for part in lookup.parts if part.concept and not part.cue]
        user.corpus.note_leaves(uri for uri in seeds if uri in lookup.leaves)
        self.concepts = list(user.corpus.spreads(seeds, "under").values())  # all that lies under each that it names
        self._others = [Term(part.text) for part in lookup.parts if not part.concept or part.cue]  # which name none

    def matching(self, view: View, depth: int) -> Matching:
        """The items that have every word or a concept in its place, and those that are near enough otherwise."""
        found, nearest = self._by_words(depth), int(NEAREST * depth)
        if self.concepts:
            found = found.merged(self._by_concepts(depth))
        found = found.merged(self._by_meaning(view, found, nearest))
        related = RELATED if len(self.words) < SENTENCE else RELATED_TO_SENTENCE
        near = found.by["meaning"] >= np.where(found.by["words"] > 0, related, NEAR)
        # If many are near, there may be more beyond those that were looked at.
        more = np.count_nonzero(near & ~found.whole) > nearest / 10 and nearest < len(self.user.index)
        return replace(found.where(found.whole | near), exhaustive=found.exhaustive and not more, assumed=self._assumed)

    def _matches(self, *searches: Search) -> list[Matches]:
        """Each one's `best` is of all that the user may see, so that mutes and filters change no score."""
        if all(search in self._lookup.matches for search in searches):
            return [self._lookup.matches[search] for search in searches]
        return View(self.user.corpus.database, self.user.name).matches(*searches)

    def _by_words(self, depth: int) -> Matching:
        every, some = self._matches(*word_searches(self.words, self.user.corpus.revisions.languages, depth))
        best = max(every.best or 0, some.best or 0)
        found = Matching.of(every.nodes, len(every.nodes) < depth, words=word_match(every.scores, best), has_words=True)
        return found.merged(Matching.of(some.nodes, words=PARTIAL_MATCH * word_match(some.scores, best)))

    def _by_concepts(self, depth: int) -> Matching:
        """The items that are about each of the concepts, and have the other words."""
        index, others = self.user.index, self._others
        rows, products = index.about(self.concepts[0].hashed)
        coverage = products[None]
        for concepts in self.concepts[1:]:
            further, products = index.about(concepts.hashed)
            rows, kept, added = np.intersect1d(rows, further, assume_unique=True, return_indices=True)
            coverage = np.vstack([coverage[:, kept], products[added]])
        nodes, fitting, exhaustive = index.nodes[rows], index.current(rows), True
        if others and len(rows):
            query = lucene.having_all(others, self.user.corpus.revisions.languages)
            self.user.corpus.cache.other_words.keep({self._lookup.text: query})
            [having] = self._matches((query, depth))
            fitting, exhaustive = fitting & np.isin(nodes, having.nodes), len(having.nodes) < depth
        best = greatest(match := concept_match(coverage[:, fitting]), depth)
        return Matching.of(nodes[fitting][best], exhaustive and len(match) <= depth, concepts=match[best])

    def _by_meaning(self, view: View, found: Matching, limit: int) -> Matching:
        """The cosines of the best that were found, and of the nearest of all."""
        index, vector = self.user.index, self._lookup.embedding.result()
        if self.concepts and not self._others:
            vector = unit(vector + self._feedback(view, found))
        rows = index.rows(found.nodes[greatest(found.relevance, limit)])
        rows = np.union1d(rows[rows >= 0], index.near(vector, limit))
        return Matching.of(index.nodes[rows], meaning=(index.embeddings(rows) @ vector).astype(float))

    def _feedback(self, view: View, found: Matching) -> Vector:
        """Pseudo-relevance feedback: a subject's name says less than the visible items that are most about it."""
        index, match = self.user.index, found.by["concepts"]
        best = found.nodes[np.argsort(-match, kind="stable")[: min(np.count_nonzero(match), DEEPER * FEEDBACK)]]
        if self._guessing and view.section is None and not self.user[GUESSED_WRONG].is_set():
            self._assumed = nodes = best[:FEEDBACK].tolist()
        else:
            self._assumed, nodes = [], best[list(view.whole.admitted(best.tolist(), FEEDBACK).values())].tolist()
        rows = index.rows(np.array(nodes, np.intp))
        total: Vector = index.embeddings(rows).sum(axis=0)
        return FEEDBACK_WEIGHT / (len(rows) + FEEDBACK_PRIOR) * total
