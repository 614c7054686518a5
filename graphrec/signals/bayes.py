"""The naive Bayes profile: half the log-odds of a like, with the words that tell as the reason."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.batch import Batch, Scores
from graphrec.models.bayes.profile import NAIVE_BAYES
from graphrec.models.cache import UserLoader
from graphrec.models.terms import SLOTS
from graphrec.models.vocabulary import MAX_SHARE
from graphrec.signals.base import Evidence, Needs, Opinion, Proposal, Request, Signal

BOUND = 3.0  # no score reaches this, up or down
WORDS = 3  # in a reason
MIN_SUPPORT = 3  # items; a word in fewer shows no tendency
RECURRING_SHARE = 0.5  # of the evidence, which such words must give for a reason
MINOR = 0.25  # a word that says less than this share of what the strongest does is left out of the reason


class Bayes(Signal):
    name = "bayes"
    label = "Telling words"
    description = "Words in the stories that you rated"
    weight = 0.5
    learns = "words"
    predicts_like = fitted = in_cascade = True

    def needs(self, use: frozenset[str]) -> Needs:
        return [NAIVE_BAYES]

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        if (model := request.reader[NAIVE_BAYES]) is None:
            return
        vocabulary = model.counts.vocabulary
        bags = vocabulary.bags(batch.items)
        evidence = model.evidence(bags)
        scores = _bounded(model.prior + bags.sums(evidence))

        def explain(row: int) -> Evidence | str:
            tokens, liked = slice(bags.starts[row], bags.starts[row] + bags.sizes[row]), bool(scores[row] > 0)
            recurring = model.counts.support(bags.tokens[tokens], liked) >= MIN_SUPPORT
            labels = partial(vocabulary.labels, batch.items[row])
            return _reason(liked, labels, evidence[tokens], bags.slots[tokens], recurring)

        yield Opinion(scores, explain)

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores | float:
        model = request.reader[NAIVE_BAYES]
        return _bounded(model.prior + MAX_SHARE * index.by_terms(rows, model.hashed)) if model else 0.0

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        model = user[NAIVE_BAYES]
        return Proposal(model.liked_concepts if model else None)


def _bounded(log_odds: Scores) -> Scores:
    """Half of them. Unlike tanh, this curve never flattens into ties."""
    halves = log_odds / 2
    return halves / np.hypot(1, halves / BOUND)


def _reason(
    liked: bool, labels: Callable[[], list[str]], evidence: Scores, slots: Rows, recurring: NDArray[np.bool_]
) -> Evidence | str:
    """From each of an item's tokens: how it is shown, what it adds, its slot, and whether the reader often met it."""
    agreeing = np.maximum(evidence * (1 if liked else -1), 0)
    if not agreeing.any():
        return Evidence(f"You {'like' if liked else 'dislike'} most of what you rate", weak=True)
    if agreeing @ recurring >= RECURRING_SHARE * agreeing.sum():
        # A concept's ancestors would all say the same, so only the strongest concept is named.
        nameable, concepts = agreeing * recurring, slots == SLOTS.index("concepts")
        concept = int((nameable * concepts).argmax())
        nameable[concepts & (np.arange(len(slots)) != concept)] = 0
        strongest = nameable.argsort()[: -2 * WORDS - 1 : -1]
        strongest = strongest[nameable[strongest] > MINOR * agreeing.max()]
        shown = map(labels().__getitem__, strongest) if len(strongest) else ()
        telling = list({label.casefold(): label for label in shown}.values())[:WORDS]
        # One word by itself may be meant in another sense.
        if len(telling) > 1 or concepts[strongest].any():
            return f"You tend to {'like' if liked else 'pass over'}: {', '.join(telling)}"
    return Evidence(f"Has a few words of stories that you {'liked' if liked else 'passed over'}", weak=True)
