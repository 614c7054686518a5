"""How well each candidate answers a search, as contributions to its score."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from statistics import fmean

import numpy as np

from graphrec.models.activation import Activation
from graphrec.models.batch import Scores
from graphrec.models.features import Features
from graphrec.query.analysis import tokens
from graphrec.query.tree import Term
from graphrec.ranking.matching import NEAR, Matching, concept_gain, concept_match, meaning_gain
from graphrec.ranking.requester import Query
from graphrec.ranking.scoring import Contribution
from graphrec.signals import Batch, Evidence, Opinion, Request
from graphrec.signals.base import ConceptQuery
from graphrec.store.retrieval import Ref

EXACT_FORM = 0.1  # added where a concept, which knows no forms, may outweigh the words
# One report may have the words by chance, so each is drawn this far towards the mean of its event's best few.
STORY_SHARE, STORY_REPORTS = 0.4, 3
_FORM = attrgetter("form")


@dataclass(frozen=True)
class Matches:
    refs: list[Ref]
    matching: Matching
    reason: Callable[..., str]  # from an item, and whether it has `every` word
    words: Sequence[Term] = ()  # of a request that reaches beyond them
    concepts: Sequence[Activation] = ()  # all that lies under each concept that they name
    by_date: bool = False  # `refs` are then in order
    corrected: str | None = None

    def relevance(self, request: Request, batch: Batch) -> Iterator[Contribution]:
        found = self.matching.at([item.node for item in batch])
        weight, by_words = request.weights[Query.name], found["words"]

        def words(row: int) -> str:
            return self.reason(batch.items[row], every=found["has_words"][row])

        def meaning(row: int) -> Evidence:
            if found["meaning"][row] < NEAR:
                return Evidence("Somewhat like what you searched for", weak=True)
            return Evidence("Close in meaning to what you searched for", weak=bool(by_words[row]))

        def story(row: int) -> Evidence:
            return Evidence(f"Its event’s other reports match {'better' if pull[row] > 0 else 'less well'}", weak=True)

        if not self.words:
            yield Contribution(Query.name, Opinion(weight * by_words, words))
            return
        beyond = [Opinion(meaning_gain(found["meaning"]), meaning)]
        if self.concepts:
            beyond.append(self._by_concepts(batch, by_words, found["concepts"] > 0))
            by_words = by_words + EXACT_FORM * self._has_exact_forms(batch, found["has_words"])
        pull = STORY_SHARE * _towards_story(batch, by_words + sum(opinion.scores for opinion in beyond))
        yield Contribution(Query.name, Opinion(weight * by_words, words))
        for scores, explain in (*beyond, Opinion(pull, story)):
            yield Contribution("expansion", Opinion(weight * request.weights["expansion"] * scores, explain))

    def _by_concepts(self, batch: Batch, by_words: Scores, matched: np.ndarray) -> Opinion:
        opinions = [ConceptQuery(under, 1, lambda _: "You searched for").opinion(batch) for under in self.concepts]

        def explain(row: int) -> Evidence | str:
            return max((opinion.explain(row) for opinion in opinions), key=lambda evidence: len(evidence[1]))

        match = concept_match(np.array([opinion.scores for opinion in opinions])) * matched
        return Opinion(concept_gain(by_words, match), explain)

    def _has_exact_forms(self, batch: Batch, has_words: np.ndarray) -> Scores:
        wanted = {token.form for term in self.words for token in term.tokens}

        def has_forms(item: Features) -> bool:
            lacking = wanted.difference(map(_FORM, tokens(item.title)))
            return not lacking or lacking.issubset(map(_FORM, tokens(item.summary[:500])))

        return np.array([worded and has_forms(item) for item, worded in zip(batch, has_words, strict=True)], float)


def _towards_story(batch: Batch, scores: Scores) -> Scores:
    """How far each item's score is from the mean of the best of its story."""
    by_story = defaultdict[str | None, list[float]](list)
    for item, score in zip(batch, scores.tolist(), strict=True):
        by_story[item.story].append(score)
    means = {story: fmean(nlargest(STORY_REPORTS, own)) for story, own in by_story.items() if story}
    return np.array([means.get(item.story or "", score) for item, score in zip(batch, scores, strict=True)]) - scores
