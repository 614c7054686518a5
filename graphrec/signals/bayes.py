"""The naive Bayes profile: half the log-odds of a like, with the words that tell as the reason."""

from collections.abc import Iterator

import numpy as np

from graphrec.profiles.batch import Scores
from graphrec.profiles.bayes.profile import liked_concepts, model_of
from graphrec.profiles.bayes.slots import SLOTS
from graphrec.profiles.reader import Reader
from graphrec.profiles.sketches.columns import Sketches
from graphrec.profiles.sketches.entries import Coded, Rows
from graphrec.signals.protocol import Batch, Opinion, Request

BOUND = 3.0  # no score reaches this, up or down
WORDS = 3  # in a reason
MINOR = 0.25  # a word that says less than this share of what the strongest does is left out of the reason


def bayes(request: Request, batch: Batch) -> Iterator[Opinion]:
    model = model_of(request.reader)
    if model is None:
        return
    vocabulary = model.counts.vocabulary
    bags = vocabulary.bags(batch.items)
    evidence = model.evidence(bags)
    scores = _bounded(model.prior + bags.sums(evidence))
    concepts = bags.slots == SLOTS.index("concepts")

    def explain(row: int) -> str:
        liked, labels, start = scores[row] > 0, vocabulary.labels(batch.items[row]), bags.starts[row]
        span = slice(start, start + len(labels))
        own = evidence[span] * (1 if liked else -1)
        # A concept's ancestors would all say the same, so only the strongest concept is named.
        silent = concepts[span].copy()
        silent[(own * silent).argmax()] = False
        own[silent] = 0
        strongest = own.argsort()[: -2 * WORDS - 1 : -1].tolist()
        least = max(MINOR * own[strongest[0]], 0)
        if telling := {labels[n].casefold(): labels[n] for n in strongest if own[n] > least}:
            return f"You tend to {'like' if liked else 'pass over'}: {', '.join(list(telling.values())[:WORDS])}"
        return f"You {'like' if liked else 'dislike'} most of what you rate"

    yield Opinion(scores, explain)


def estimate(request: Request, sketches: Sketches, rows: Rows) -> Scores:
    model = model_of(request.reader)
    if model is None:
        return np.zeros(len(rows))
    weights = Coded(model.counts.vocabulary.codes(model.counts.tokens), model.weights)
    return _bounded(model.prior + sketches.by_terms(rows, weights))


def _bounded(log_odds: Scores) -> Scores:
    """Half of them. Unlike tanh, this curve never flattens into ties."""
    halves = log_odds / 2
    return halves / np.hypot(1, halves / BOUND)


def leads(reader: Reader) -> dict[str, float]:
    """The concepts that speak for an item, for gathering candidates."""
    model = model_of(reader)
    return liked_concepts(model) if model else {}
