"""From a reader's counts to the log-odds of a like."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphrec.index.hashing import HashedVector, codes
from graphrec.models.batch import Scores
from graphrec.models.bayes.counts import Counts, Observation, class_weights
from graphrec.models.terms import SLOTS
from graphrec.models.vocabulary import Bags, Frequencies, Numbers
from graphrec.settings import Settings

NEVER = 1e-6  # stands for a probability of 0, which has no logarithm
PSEUDO_COUNT = 4.0  # times the setting `bayes_smoothing`
OWN_SHARE = 100.0  # an item that a reader judged says as much of what they meet as so many of the collection's
USUAL_SLOPE, SLOPE_SPREAD, PRIOR_SPREAD = 1.2, 1.5, 0.5  # what calibration believes before it sees any rating
MIN_SLOPE = 0.3
CLICK_SLOPE = 0.6  # with no rating at all: a click says less than a like
CALIBRATED_ON = 200  # the latest ratings
FAINT = 0.01  # a weight below this is not worth showing or following
TINY = 1e-12


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    """Equation 1 as log-odds: a prior, plus a weight for each token of the item."""

    counts: Counts
    prior: float
    weights: Scores  # of `counts.tokens`

    def weights_of(self, tokens: Numbers) -> Scores:
        table = np.zeros(len(self.counts.vocabulary))
        table[self.counts.tokens] = self.weights
        return table.take(tokens)

    def evidence(self, bags: Bags) -> Scores:
        """What each token of each item adds."""
        evidence: Scores = self.weights_of(bags.tokens) * bags.shares
        return evidence

    def log_odds(self, bags: Bags) -> Scores:
        return self.prior + bags.sums(self.evidence(bags))

    @cached_property
    def hashed(self) -> HashedVector:
        return HashedVector(self.counts.vocabulary.codes(self.counts.tokens), self.weights)

    @cached_property
    def liked_concepts(self) -> HashedVector:
        tokens, vocabulary = self.counts.tokens, self.counts.vocabulary
        liked = (vocabulary.slots(tokens) == SLOTS.index("concepts")) & (self.weights > FAINT)
        return HashedVector(codes(vocabulary.terms[token] for token in tokens[liked].tolist()), self.weights[liked])


def published(counts: Counts) -> NaiveBayes:
    """Equations 3 and 4 as they stand."""
    slots, classes = counts.vocabulary.slots(counts.tokens), counts.class_weights.mean(axis=1)
    likelihoods = counts.occurrences / np.maximum(_lengths(counts, slots), TINY)[:, slots]
    return NaiveBayes(counts, float(_log_ratio(np.maximum(classes, NEVER))), _log_ratio(np.maximum(likelihoods, NEVER)))


def smoothed(counts: Counts, collection: Frequencies, settings: Settings) -> NaiveBayes:
    """Equation 4 smoothed toward the collection, and calibrated.

    A token of frequency p has the likelihood (n + a) / (N + a / p) in place of n / N, so a class with no
    examples looks like the collection: that is what a reader with only likes is compared with.
    """
    observations, slots = list(counts.observations.values()), counts.vocabulary.slots(counts.tokens)
    lengths, common = _lengths(counts, slots), collection.of_token.take(counts.tokens, mode="clip")
    liked = sum(one.weight for one in observations if one.liking > 0.5)
    disliked = sum(one.weight for one in observations if one.liking <= 0.5)
    # Feedback that goes both ways is its own best baseline: what a reader meets is no even sample of the collection.
    own = OWN_SHARE * 4 * liked * disliked / max((liked + disliked) ** 2, TINY)
    met = np.maximum(collection.of_slot[: len(SLOTS)] + own * lengths.sum(axis=0), TINY)
    expected = (lengths / met).take(slots, axis=1) * (common + own * counts.occurrences.sum(axis=0))
    rarity = (np.log((collection.items + 2) / (common + 1)) / np.log(collection.items / 7 + 2)) ** settings.idf_power
    pseudo = PSEUDO_COUNT * settings.bayes_smoothing
    weights = rarity * _log_ratio((counts.occurrences + pseudo) / (expected + pseudo))

    rated = [one for one in observations if one.explicit][-CALIBRATED_ON:]
    if len({one.liking > 0.5 for one in rated}) < 2:
        # Likes alone cannot speak against a word, nor dislikes for one.
        weights = weights.clip(-np.inf if disliked else 0, np.inf if liked else 0)
        return NaiveBayes(counts, 0.0, (USUAL_SLOPE if rated else CLICK_SLOPE) * weights)
    prior, slope = _calibration(_held_out(counts, rated, expected, rarity, pseudo), rated)
    return NaiveBayes(counts, prior, slope * weights)


def _held_out(counts: Counts, rated: list[Observation], expected: Scores, rarity: Scores, pseudo: float) -> Scores:
    """The evidence that each rated item would have had if it had not been counted."""
    if not len(counts.tokens):
        return np.zeros(len(rated))
    bags, own = Bags(counts.vocabulary, [one.bag for one in rated]), class_weights(rated)
    columns = np.zeros(len(counts.vocabulary), np.intp)
    columns[counts.tokens] = np.arange(len(counts.tokens))
    columns = columns.take(bags.tokens)
    rest = 1 - own / np.maximum(counts.class_weights.sum(axis=1, keepdims=True), TINY)
    others = np.maximum(counts.occurrences.take(columns, axis=1) - own.repeat(bags.sizes, axis=1), 0)
    ratios = (others + pseudo) / (expected.take(columns, axis=1) * rest.repeat(bags.sizes, axis=1) + pseudo)
    return bags.sums(_log_ratio(ratios) * (others[0] + others[1] > NEVER) * rarity.take(columns) * bags.shares)


def _calibration(evidence: Scores, rated: list[Observation]) -> tuple[float, float]:
    """The prior and the slope that best turn held-out evidence into this reader's likes, by Newton's method."""
    inputs = np.array([np.ones(len(rated)), evidence])
    liked, weights = np.array([one.liking > 0.5 for one in rated]), np.array([one.weight for one in rated])
    usual, precision = np.array([0, USUAL_SLOPE]), np.diag([PRIOR_SPREAD**-2, SLOPE_SPREAD**-2])
    fitted = np.zeros(2)  # the curvature is greatest here, so that steps fall short rather than overshoot
    for _ in range(20):
        chance = 0.5 + 0.5 * np.tanh(fitted @ inputs / 2)
        gradient = inputs @ (weights * (liked - chance)) - precision @ (fitted - usual)
        step = np.linalg.solve(inputs * (weights * chance * (1 - chance)) @ inputs.T + precision, gradient)
        fitted += step
        if step @ step < 0.01:
            break
    return float(fitted[0]), max(float(fitted[1]), MIN_SLOPE)


def _lengths(counts: Counts, slots: Numbers) -> Scores:
    """The weighted length of each slot in each class: the denominator of equation 4."""
    return np.array([np.bincount(slots, row, len(SLOTS)) for row in counts.occurrences], float)


def _log_ratio(classes: Scores) -> Scores:
    ratio: Scores = np.log(classes[0] / classes[1])
    return ratio
