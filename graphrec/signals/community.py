"""What readers with the same interests liked, as half the log-odds of a like."""

from collections.abc import Iterator

import numpy as np

from graphrec.index.columns import CandidateIndex
from graphrec.index.hashing import Rows
from graphrec.models.batch import Batch, Scores
from graphrec.models.cache import UserLoader
from graphrec.models.collaborative.algebra import places
from graphrec.models.collaborative.fold_in import COLLABORATIVE, LAYER_VIEWS, PREDICTED_RATINGS
from graphrec.models.collaborative.layers import Layers, LayerView
from graphrec.signals.base import Evidence, Needs, Opinion, Proposal, Request, Signal

PLENTY = 10  # with this many ratings of an item, the neighbours count for half; the factors know the rest


class Community(Signal):
    name = "community"
    label = "Community"
    description = "What readers like you liked"
    weight = 1.25
    predicts_like = fitted = True

    def needs(self, use: frozenset[str]) -> Needs:
        return COLLABORATIVE, PREDICTED_RATINGS, LAYER_VIEWS

    def score(self, request: Request, batch: Batch) -> Iterator[Opinion]:
        if (model := request.reader[COLLABORATIVE]) is None:
            return
        rows = places(model.factors.items, (item.id for item in batch))
        if predicted := request.reader[PREDICTED_RATINGS]:
            tendency, bias, affinity = np.full(len(batch), predicted.tendency), predicted.bias, predicted.affinity
            yield _either(tendency, "You tend to rate high", "You tend to rate low")
            yield _either(bias[rows], "Readers tend to like this", "Readers tend not to like this")
            yield _either(
                affinity[rows], "Readers with your taste favour this", "Readers with your taste think less of this"
            )
        if facets := request.reader[LAYER_VIEWS]:
            yield _neighbours(batch, model.layers, facets, PLENTY / (PLENTY + model.factors.raters[rows]))

    def estimate(self, request: Request, index: CandidateIndex, rows: Rows) -> Scores | float:
        """What other readers' ratings say, beyond what they say of an item that nobody has rated."""
        model, predicted = request.reader[COLLABORATIVE], request.reader[PREDICTED_RATINGS]
        if not model or not predicted:
            return 0.0
        scores = (predicted.bias + predicted.affinity) / 2
        return index.by_id(rows, model.item_codes, scores[:-1] - scores[-1])

    def propose(self, user: UserLoader, limit: int) -> Proposal:
        model, predicted = user[COLLABORATIVE], user[PREDICTED_RATINGS]
        if not model or not predicted:
            return Proposal()
        best = np.argsort(-(predicted.bias + predicted.affinity)[:-1])[: limit + len(user.history.rated)]
        return Proposal(ids=model.factors.items[best].tolist())


def _either(log_odds: Scores, above: str, below: str) -> Opinion:
    return Opinion((log_odds / 2).round(6), lambda row: above if log_odds[row] > 0 else below)


def _neighbours(batch: Batch, layers: Layers, facets: list[LayerView], weights: Scores) -> Opinion:
    """An item's closeness to each layer, times the votes of the reader's neighbours there."""
    rows = places(layers.items, (item.id for item in batch))
    parts = np.array(
        [
            np.sqrt(facet.share) * np.minimum(batch.dot(dict.fromkeys(facet.concepts, 1.0)), 1) * facet.votes[rows]
            for facet in facets
        ]
    )
    scores = weights * parts.sum(axis=0)

    def explain(row: int) -> Evidence:
        facet = facets[int(np.argmax(parts[:, row] * np.sign(scores[row])))]
        shared = next((uri for uri in facet.own if uri in batch.items[row].concepts), facet.own[0])
        return Evidence(
            f"{'Popular' if scores[row] > 0 else 'Unpopular'} with readers who share your interest in", (shared,)
        )

    return Opinion(scores, explain)
