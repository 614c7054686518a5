"""What a query matches: by its words, and with expansion by what lies under the concepts that it names."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.activation import Activation
from graphrec.models.batch import Scores
from graphrec.models.cache import UserLoader
from graphrec.ranking.prerank import greatest
from graphrec.store import lucene
from graphrec.store.retrieval import View

CONCEPT_MATCH = 0.9  # the best match by concept, where the best by words is 1


class Matching(NamedTuple):
    """Neo4j's numbers for matching nodes, whoever may see them, and how well each matches, from 0 to 1."""

    nodes: Rows
    by_words: Scores
    by_concepts: Scores
    complete: bool


def word_match(scores: Scores, best: float | None) -> Scores:
    return np.sqrt(scores / (best or scores.max(initial=1e-9)))


def concept_match(coverage: Scores) -> Scores:
    """From a row for each named concept, with each item's product with all that lies under it."""
    match: Scores = CONCEPT_MATCH * np.sqrt(np.minimum(coverage, 1)).mean(axis=0)
    return match


@dataclass(frozen=True)
class Terms:
    """An item matches if it has every wanted term, or else is about each of the concepts and has the other words."""

    wanted: list[str]
    excluded: list[str]
    every: bool = True
    concepts: list[Activation] = field(default_factory=list)
    others: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, expanding: UserLoader | None) -> Terms:
        wanted, excluded = lucene.terms(text)
        if expanding is None or '"' in text:
            return cls(wanted, excluded)
        parts = expanding.corpus.parse(lucene.without_exclusions(text), expanding.name)
        seeds = [part.concept.uri for part in parts if part.concept and not part.cue]
        concepts = list(expanding.corpus.spreads(seeds, "under").values())
        return cls(wanted, excluded, True, concepts, [part.text for part in parts if not part.concept or part.cue])

    @property
    def query(self) -> str:
        """For Lucene."""
        return lucene.text_query(self.wanted, self.excluded, every=self.every) if self.wanted else ""

    def matching(self, user: UserLoader, view: View, depth: int) -> Matching:
        """The best matches by words, and as many by concepts."""
        found = view.matches(self.query, depth)
        nodes, by_words = np.array(found.nodes, np.intp), word_match(np.array(found.scores), found.best)
        if not self.concepts:
            return Matching(nodes, by_words, np.zeros(len(nodes)), len(nodes) < depth)
        related, by_concepts, complete = self._related(user.index, view, depth)
        both, places = np.unique(np.append(nodes, related), return_inverse=True)
        matches = np.zeros((2, len(both)))
        matches[0, places[: len(nodes)]], matches[1, places[len(nodes) :]] = by_words, by_concepts
        return Matching(both, matches[0], matches[1], complete and len(nodes) < depth)

    def _related(self, index: CandidateIndex, view: View, depth: int) -> tuple[Rows, Scores, bool]:
        rows, products = index.about(self.concepts[0].hashed)
        coverage = products[None]
        for concepts in self.concepts[1:]:
            further, products = index.about(concepts.hashed)
            rows, kept, added = np.intersect1d(rows, further, assume_unique=True, return_indices=True)
            coverage = np.vstack([coverage[:, kept], products[added]])
        nodes, fitting, complete = index.nodes[rows], index.current(rows), True
        if len(rows) and self.others:
            having = view.matches(lucene.text_query(self.others, self.excluded), depth).nodes
            fitting, complete = fitting & np.isin(nodes, having), len(having) < depth
        elif len(rows) and self.excluded:
            barred = view.matches(lucene.text_query(self.excluded, every=False), 2 * len(index) + depth).nodes
            fitting &= ~np.isin(nodes, barred)
        match = concept_match(coverage[:, fitting])
        best = greatest(match, depth)
        return nodes[fitting][best], match[best], complete and len(match) <= depth
