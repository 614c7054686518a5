"""The reader's rules, and their cascade with naive Bayes."""

from collections.abc import Iterator
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from graphrec.models.batch import Batch
from graphrec.models.bayes.model import NaiveBayes
from graphrec.models.bayes.profile import NAIVE_BAYES
from graphrec.models.cache import UserLoader
from graphrec.models.rules.effects import COVERAGE
from graphrec.models.rules.profile import RULE_CONCEPTS, RULES
from graphrec.models.rules.theory import LEAST
from graphrec.signals.base import Needs, Opinion, Proposal, Request, Signal
from graphrec.signals.bayes import BOUND


class Rules(Signal):
    name = "rules"
    label = "Rules"
    description = "Your own rules, and those learned from your ratings"
    weight = 0.05
    learns = "rules"
    in_cascade = True

    def needs(self, use: frozenset[str]) -> Needs:
        return RULES, COVERAGE  # the second for ranking/steering.py

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        """That of the best rule that covers each item."""
        if (theory := request.reader[RULES]) is None:
            return
        best = theory.best(batch.items)
        scores = np.array([theory.scores[rule.id] if rule else 0.0 for rule in best])
        # A rating is an exception to any rule that disagrees, and stands by itself where there is no rule.
        for row, liked in enumerate([theory.liked.get(item.id) for item in batch.items]):
            if liked is False or (liked and not best[row]):
                scores[row] = LEAST * liked
        if request.use == {"bayes", "rules"}:
            # One step, higher than all of Bayes's range, leaves the order within each group to Bayes.
            step = BOUND * request.weights["bayes"] / (request.weights["rules"] or 1)
            scores = step * _likely(request.reader[NAIVE_BAYES], batch, scores > 0)
        yield Opinion(scores, lambda row: str(best[row] or "You liked this"))

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        return Proposal(user[RULE_CONCEPTS])


def _likely(model: NaiveBayes | None, batch: Batch, covered: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those of the covered items that Bayes, too, expects the reader to like."""
    likely = np.zeros(len(batch), bool)
    if model and covered.any():
        likely[covered] = model.log_odds(model.counts.vocabulary.bags(list(compress(batch, covered)))) > 0
    return likely
