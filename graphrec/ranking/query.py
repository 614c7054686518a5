"""Chooses which of a query's matches are ranked, and says how well each answers it."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphrec import checks
from graphrec.profiles.batch import Scores
from graphrec.profiles.collection import Features
from graphrec.ranking.estimating import Field, promising
from graphrec.ranking.matching import Terms, concept_match, word_match
from graphrec.ranking.scoring import Voice
from graphrec.signals import Batch, Evidence, Opinion, Request
from graphrec.signals.protocol import Pull
from graphrec.store.retrieval import DEEPER, Ref, View

MATCHES = 50_000  # of each kind, the most relevant: those that compete for a place
MAX_QUERY = 20_000  # characters; the rest of a pasted article is not read


class Query:
    """`matches` has those of the view that promise these readers most, each with how well its words match."""

    def __init__(self, requests: Sequence[Request], view: View, limit: int, text: str) -> None:
        self._requests, self._reader = requests, requests[0].reader
        text = checks.text(text, "A query")[:MAX_QUERY]
        expanding = any("expansion" in request.use for request in requests)
        terms = self._terms = Terms.of(text, self._reader if expanding else None)
        self.matches = self._find(view, limit)
        # If nothing has every word, any of them will do. What is muted, filtered out or already shown counts too.
        if len(terms.wanted) > 1 and '"' not in text and not self._is_answered(view):
            self._terms = Terms(terms.wanted, terms.excluded, every=False)
            self.matches = self._find(view, limit)

    def relevance(self, request: Request, batch: Batch) -> Iterator[Voice]:
        found = {item: match for (item, _), match in self.matches.items()}
        by_words = np.array([found.get(item.id, 0.0) for item in batch])
        weighted = request.weights["query"] * by_words
        yield Voice("query", Opinion(weighted, lambda _: "Has the words that you searched for"))
        if opinions := [Pull(under, 1, lambda _: "You searched for").opinion(batch) for under in self._terms.concepts]:

            def explain(row: int) -> Evidence | str:
                paths = (opinion.explain(row) for opinion in opinions if opinion.scores[row])
                return max(paths, key=lambda evidence: len(evidence[1]))

            by_concepts = concept_match(np.array([opinion.scores for opinion in opinions]))
            yield Voice("expansion", Opinion(_gain(request, by_words, by_concepts), explain))

    def _is_answered(self, view: View) -> bool:
        return bool(self.matches or (view != view.whole and self._find(view.whole, 1)))

    def _find(self, view: View, limit: int) -> dict[Ref, float]:
        if not any(request.use for request in self._requests):
            return self._first(view, limit)
        depth, first = max(MATCHES, limit), self._requests[0]
        while True:
            pool = self._terms.pool(self._reader, view, depth)
            relevance = first.weights["query"] * pool.by_words + _gain(first, pool.by_words, pool.by_concepts)
            found = promising(self._requests, view, Field(pool.nodes, relevance), limit)
            if len(found) == limit or pool.complete:
                return self._checked({ref: float(pool.by_words[place]) for ref, place in found.items()})
            depth *= DEEPER

    def _first(self, view: View, limit: int) -> dict[Ref, float]:
        """With no signal to reorder them, the first matches are the page, so they are read whole at once."""
        found, caches = view.search_whole(self._terms.query, limit), self._reader.collection.caches
        caches.features.keep({ref: Features.of(whole.features) for ref, whole in found.items()})
        caches.cards.keep({ref: whole.card for ref, whole in found.items()})
        by_words = word_match(np.array([whole.score for whole in found.values()]), None)
        return dict(zip(found, by_words.tolist(), strict=True))

    def _checked(self, matches: dict[Ref, float]) -> dict[Ref, float]:
        """A sketch may be out of date, so a match by concepts alone is held against the item itself."""
        features = self._reader.collection.features(matches)
        return {
            ref: by_words
            for ref, by_words in matches.items()
            if (item := features.get(ref[0]))
            and (by_words or not any(under.values.keys().isdisjoint(item.concepts) for under in self._terms.concepts))
        }


def _gain(request: Request, by_words: Scores, by_concepts: Scores) -> Scores:
    """A concept stands in for the words, so it adds only what they leave wanting."""
    return request.weights["query"] * request.weights["expansion"] * np.maximum(by_concepts - by_words, 0)
