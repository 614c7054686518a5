"""Chooses which of a query's matches are ranked, and says how well each answers it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphrec import checks
from graphrec.models.activation import Activation
from graphrec.models.batch import Scores
from graphrec.models.corpus import Corpus
from graphrec.models.features import Features
from graphrec.ranking.matching import Terms, concept_match, word_match
from graphrec.ranking.prerank import Pool, prerank
from graphrec.ranking.requester import Query, Requester
from graphrec.ranking.scoring import Contribution
from graphrec.signals import Batch, Evidence, Opinion, Request
from graphrec.signals.base import ConceptQuery
from graphrec.store.retrieval import DEEPER, Ref, View

MATCHES = 50_000  # of each kind, the most relevant: those that compete for a place
MAX_QUERY = 20_000  # characters; the rest of a pasted article is not read


@dataclass(frozen=True)
class Matches:
    by_words: dict[Ref, float]  # from 0, for an item that matches by its concepts alone, to 1
    concepts: list[Activation]  # all that lies under each concept that the query names

    def relevance(self, request: Request, batch: Batch) -> Iterator[Contribution]:
        found = {item: match for (item, _), match in self.by_words.items()}
        by_words = np.array([found.get(item.id, 0.0) for item in batch])
        weighted = request.weights[Query.name] * by_words
        yield Contribution(Query.name, Opinion(weighted, lambda _: "Has the words that you searched for"))
        if opinions := [ConceptQuery(under, 1, lambda _: "You searched for").opinion(batch) for under in self.concepts]:

            def explain(row: int) -> Evidence | str:
                paths = (opinion.explain(row) for opinion in opinions if opinion.scores[row])
                return max(paths, key=lambda evidence: len(evidence[1]))

            by_concepts = concept_match(np.array([opinion.scores for opinion in opinions]))
            yield Contribution("expansion", Opinion(_gain(request.weights, by_words, by_concepts), explain))


def search(requesters: Sequence[Requester], view: View, limit: int, text: str) -> Matches:
    """The matches in the view that promise these readers most."""
    text = checks.text(text, "A query")[:MAX_QUERY]
    expanding = any("expansion" in requester.use for requester in requesters)
    terms = Terms.of(text, requesters[0].user if expanding else None)
    found = _find(requesters, terms, view, limit)
    # If nothing has every word, any of them will do. What is muted, filtered out or already shown counts too.
    loosen = not found and len(terms.wanted) > 1 and '"' not in text
    if loosen and (view == view.whole or not _find(requesters, terms, view.whole, 1)):
        terms = Terms(terms.wanted, terms.excluded, every=False)
        found = _find(requesters, terms, view, limit)
    return Matches(found, terms.concepts)


def _find(requesters: Sequence[Requester], terms: Terms, view: View, limit: int) -> dict[Ref, float]:
    user, weights, depth = requesters[0].user, requesters[0].weights, max(MATCHES, limit)
    if not any(requester.signals for requester in requesters):
        return _first(user.corpus, terms, view, limit)
    while True:
        nodes, by_words, by_concepts, complete = terms.matching(user, view, depth)
        relevance = weights[Query.name] * by_words + _gain(weights, by_words, by_concepts)
        found = prerank(requesters, view, Pool(nodes, relevance), limit)
        if len(found) == limit or complete:
            return _checked(user.corpus, terms, {ref: float(by_words[place]) for ref, place in found.items()})
        depth *= DEEPER


def _first(corpus: Corpus, terms: Terms, view: View, limit: int) -> dict[Ref, float]:
    """With no signal to reorder them, the first matches are the page, so they are read whole at once."""
    found = view.search_whole(terms.query, limit)
    corpus.cache.features.keep({ref: Features.of(whole.features) for ref, whole in found.items()})
    corpus.cache.cards.keep({ref: whole.card for ref, whole in found.items()})
    by_words = word_match(np.array([whole.score for whole in found.values()]), None)
    return dict(zip(found, by_words.tolist(), strict=True))


def _checked(corpus: Corpus, terms: Terms, matches: dict[Ref, float]) -> dict[Ref, float]:
    """The index may be out of date, so a match by concepts alone is held against the item itself."""
    features = corpus.features(matches)
    return {
        ref: by_words
        for ref, by_words in matches.items()
        if (item := features.get(ref[0]))
        and (by_words or not any(under.values.keys().isdisjoint(item.concepts) for under in terms.concepts))
    }


def _gain(weights: Mapping[str, float], by_words: Scores, by_concepts: Scores) -> Scores:
    """A concept stands in for the words, so it adds only what they leave wanting."""
    return weights[Query.name] * weights["expansion"] * np.maximum(by_concepts - by_words, 0)
